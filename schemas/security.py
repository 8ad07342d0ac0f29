"""How to reach a secured Kafka. Every command and the client take the same settings."""

import os
import ssl
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from pathlib import Path
from typing import Any, Self

import msgspec

from earmark.schemas.errors import EarmarkError

_PASSWORDS = ("sasl_password", "tls_key_password")


class SecurityError(EarmarkError):
    """Security settings that cannot work. No message quotes a password."""


class Mechanism(StrEnum):
    PLAIN = "PLAIN"
    SCRAM_SHA_256 = "SCRAM-SHA-256"
    SCRAM_SHA_512 = "SCRAM-SHA-512"


@dataclass(frozen=True, kw_only=True)
class Security:
    """Any setting turns TLS on, unless `tls` is False. Brokers' certificates are always verified.

    `tls_ca` replaces the system's authorities. `tls_cert` is the client's own, for mutual TLS.
    """

    tls: bool | None = None
    tls_ca: str | Path | None = None
    tls_cert: str | Path | None = None
    tls_key: str | Path | None = None
    tls_key_password: str | None = field(default=None, repr=False)
    sasl_mechanism: Mechanism | str | None = None
    sasl_username: str | None = None
    sasl_password: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        sasl = (self.sasl_mechanism, self.sasl_username, self.sasl_password)
        if any(sasl) and not all(sasl):
            raise SecurityError(
                "SASL needs a mechanism, a username and a password "
                "(in EARMARK_SASL_PASSWORD or --sasl-password-file)"
            )
        if self.sasl_mechanism and self.sasl_mechanism.upper() not in list(Mechanism):
            raise SecurityError(f"the SASL mechanism must be one of {', '.join(Mechanism)}")
        if self.tls_key and not self.tls_cert:
            raise SecurityError("a TLS key needs its certificate")
        if self.tls is False and (self.tls_ca or self.tls_cert):
            raise SecurityError("TLS is turned off, yet a certificate is given")

    @classmethod
    def from_environment(cls, **given: Any) -> Self:
        """Reads `EARMARK_TLS_CA` and so on for what is not given. A password has a `_file` too."""
        names = [each.name for each in fields(cls)] + [f"{name}_file" for name in _PASSWORDS]
        values: dict[str, Any] = {name: os.environ.get(_variable(name)) or None for name in names}
        values |= {name: value for name, value in given.items() if value is not None}
        for name in _PASSWORDS:
            if file := values.pop(f"{name}_file"):
                values[name] = _password_in(Path(file), name)
        if isinstance(switch := values["tls"], str):
            try:
                values["tls"] = msgspec.convert(switch, bool, strict=False)
            except msgspec.ValidationError:
                raise SecurityError("EARMARK_TLS must be true or false") from None
        return cls(**values)

    def as_environment(self) -> dict[str, str]:
        """For a child process, whose command line others can read."""
        given = {name: value for name, value in vars(self).items() if value is not None}
        cleared = {_variable(f"{name}_file"): "" for name in _PASSWORDS}
        return cleared | {_variable(name): str(value) for name, value in given.items()}

    @property
    def uses_tls(self) -> bool:
        implied = bool(self.tls_ca or self.tls_cert or self.sasl_mechanism)
        return implied if self.tls is None else self.tls

    def client_options(self) -> Mapping[str, Any]:
        """kafka-python and aiokafka use the same names."""
        transport = "SSL" if self.uses_tls else "PLAINTEXT"
        options = {"security_protocol": transport, "ssl_context": self._context()}
        if not self.sasl_mechanism:
            return options
        return options | {
            "security_protocol": f"SASL_{transport}",
            "sasl_mechanism": self.sasl_mechanism.upper(),
            "sasl_plain_username": self.sasl_username,
            "sasl_plain_password": self.sasl_password,
        }

    def _context(self) -> ssl.SSLContext | None:
        if not self.uses_tls:
            return None
        try:
            context = ssl.create_default_context(cafile=self.tls_ca)
        except OSError as error:
            raise _unusable(f"the authority in {self.tls_ca}", error, "it must be PEM") from None
        try:
            if self.tls_cert:
                # With None, OpenSSL would ask at the terminal.
                context.load_cert_chain(self.tls_cert, self.tls_key, self.tls_key_password or "")
        except OSError as error:
            files = " and ".join(map(str, filter(None, (self.tls_cert, self.tls_key))))
            wanted = "they must be a matching pair in PEM, with the key's password if it has one"
            raise _unusable(f"the certificate and key in {files}", error, wanted) from None
        return context


def _variable(name: str) -> str:
    return f"EARMARK_{name.upper()}"


def _unusable(what: str, error: OSError, wanted: str) -> SecurityError:
    cause = wanted if isinstance(error, ssl.SSLError) else error.strerror
    return SecurityError(f"cannot use {what}: {cause}")


def _password_in(file: Path, name: str) -> str:
    # The path is not quoted, in case someone gave the password in its place.
    option = f"--{name.replace('_', '-')}-file"
    try:
        return file.read_text("utf-8-sig").rstrip("\r\n")
    except OSError as error:
        raise SecurityError(f"cannot read {option}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise SecurityError(f"cannot read {option}: it is not UTF-8") from None
