"""The options that make a `Security`, declared once for every command that talks to Kafka."""

from earmark.cli import options
from earmark.cli.shared_options import with_options
from earmark.schemas.security import Security


def _security(
    *,
    tls: options.Tls = None,
    tls_ca: options.TlsCa = None,
    tls_cert: options.TlsCert = None,
    tls_key: options.TlsKey = None,
    tls_key_password_file: options.TlsKeyPasswordFile = None,
    sasl_mechanism: options.SaslMechanism = None,
    sasl_username: options.SaslUsername = None,
    sasl_password_file: options.SaslPasswordFile = None,
) -> Security:
    return Security.from_environment(**locals())


with_security = with_options("security", _security)
