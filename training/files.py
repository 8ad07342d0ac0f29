"""Reads the files that users train from. Any fault stops the work before it starts."""

from codecs import BOM_UTF8
from collections.abc import Callable, Container
from pathlib import Path

import msgspec

from earmark.schemas import BadRecordError, EarmarkError, limits
from earmark.schemas.hypotheses import Speaker
from earmark.schemas.labelled import Label, LabelledEvent, check_spans, decode_labelled_event
from earmark.schemas.words import count_words

_FAULTS_SHOWN = 10


class TrainingError(EarmarkError):
    """Data or a destination that training cannot use."""


class ManualUtterance(msgspec.Struct, frozen=True):
    call_id: str
    text: str
    entities: list[Label] | None = None
    speaker: Speaker | None = None

    def __post_init__(self) -> None:
        check_spans(self.entities or (), self.text, "entities", required=True)


def _read[T](path: Path, parse: Callable[[bytes], T]) -> dict[int, T]:
    """Each line that is not blank, by its number."""
    found, faults = {}, []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        try:
            if len(line) > limits.MAX_RECORD_BYTES:
                raise ValueError(f"larger than {limits.MAX_RECORD_BYTES:,} bytes")
            if b"\0" in line:
                raise UnicodeError
            if line := line.removeprefix(BOM_UTF8).strip():
                found[number] = parse(line)
        except UnicodeError:
            faults.append(f"{path}, line {number}: not valid UTF-8")
        except RecursionError:
            faults.append(f"{path}, line {number}: nested too deeply")
        except (BadRecordError, ValueError) as error:
            faults.append(f"{path}, line {number}: {error}")
        if len(faults) == _FAULTS_SHOWN:
            break
    if faults:
        raise TrainingError("; ".join(faults))
    if not found:
        raise TrainingError(f"{path} is empty")
    return found


def read_text(path: Path) -> list[str]:
    def parse(line: bytes) -> str:
        if line.startswith(b'{"'):
            raise ValueError("JSON, where plain text belongs: give events with --events")
        if count_words(text := line.decode()) > limits.MAX_HYPOTHESIS_WORDS or (
            len(text) > limits.MAX_HYPOTHESIS_CHARACTERS
        ):
            raise ValueError("too long for one utterance: give one on each line")
        return text

    return list(_read(path, parse).values())


def read_manual(path: Path) -> dict[int, ManualUtterance]:
    def parse(line: bytes) -> ManualUtterance:
        try:
            return msgspec.json.decode(line.decode(), type=ManualUtterance)
        except msgspec.ValidationError as error:
            if "$.speaker" in str(error):
                raise ValueError("`speaker` is neither `caller` nor `agent`") from None
            raise

    return _read(path, parse)


def read_events(path: Path, types: Container[str] | None = None) -> list[LabelledEvent]:
    """The finals, each once. With `types`, a label of any other type is a fault."""
    events = _read(path, lambda line: decode_labelled_event(line, types)).values()
    finals = (event for event in events if event.final)
    return list({msgspec.json.encode(event): event for event in finals}.values())
