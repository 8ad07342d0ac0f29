"""The names that labels may use, and the reading of a file of labelled events."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from pathlib import Path

from earmark.evaluation.counts import GROUPS, group_of
from earmark.evaluation.errors import EvaluationError
from earmark.pipeline.definitions import read_intents, read_types
from earmark.pipeline.entity_types import DIGITS
from earmark.pipeline.identity import digest
from earmark.pipeline.model_folder import ModelFolder
from earmark.schemas import BadRecordError, limits
from earmark.schemas.labelled import LabelledEvent, check_names, decode_labelled_event

_FAULTS_SHOWN = 10
_BLANK = b"\xef\xbb\xbf \t\r\n"


@dataclass(frozen=True)
class Names:
    types: frozenset[str]  # the secret ones too
    secret_types: frozenset[str]
    intents: frozenset[str]

    @classmethod
    def of(cls, model: Path, types: Path | None = None, intents: Path | None = None) -> Names:
        settings, own = ModelFolder(model).settings, read_types(types) if types else {}
        secrets = {*settings.secret_types, DIGITS, *(n for n, each in own.items() if each.secret)}
        return cls(
            frozenset({*settings.types, *own, DIGITS}),
            frozenset(secrets),
            frozenset(read_intents(intents) if intents else settings.intents),
        )

    @property
    def classes(self) -> dict[str, list[str]]:
        public = sorted(self.types - self.secret_types)
        intents, masks = sorted(self.intents), sorted(self.secret_types)
        return {"entities": public, "values": public, "intents": intents, "masks": masks}

    def decode(self, record: bytes) -> LabelledEvent:
        event = decode_labelled_event(record, self.types)
        if truth := event.truth:
            check_names(truth.intents or (), self.intents, "intent")
            if truth.secret_type and truth.secret_type not in self.secret_types:
                raise BadRecordError(
                    f"`secret_type` is none of {', '.join(sorted(self.secret_types))}"
                )
        return event


class LabelledFile:
    """Checks every line at once, and is then read line by line as often as needed.

    `source` identifies its utterances. `labelled` has the classes that the report is about.
    """

    def __init__(self, path: Path, names: Names, shown_as: str | None = None) -> None:
        self._path, self.names, self._shown_as = path.resolve(), names, shown_as or str(path)
        ids, labels, kinds = blake2b(digest_size=8), 0, set[tuple[str, str]]()
        for event in self.events():
            ids.update(digest(event.call_id, event.speaker, event.utterance_id, event.time))
            if event.is_labelled and (truth := event.truth):
                labels += 1
                kinds.update(("entities", label.type) for label in truth.labels if label.span)
                kinds.update(("values", label.type) for label in truth.labels if label.value)
        if not labels:
            raise EvaluationError(
                f"{self._shown_as} has no labels: no final event has a `truth` object "
                "with `text`, `entities`, `text_entities` or `intents`"
            )
        self.source = ids.hexdigest()
        self.labelled = names.classes | {
            output: [name for kind, name in kinds if kind == output]
            for output in ("entities", "values")
        }

    def events(self, groups: Container[int] = range(GROUPS)) -> Iterator[LabelledEvent]:
        faults = []
        with self._path.open("rb") as file:
            lines = iter(partial(file.readline, limits.MAX_RECORD_BYTES + 2), b"")
            for number, line in enumerate(lines, 1):
                if not line.strip(_BLANK):
                    continue
                try:
                    if group_of((event := self.names.decode(line)).call_id) in groups:
                        yield event
                except BadRecordError as error:
                    faults.append(f"{self._shown_as}, line {number}: {error}")
                    if len(faults) == _FAULTS_SHOWN or not line.endswith(b"\n"):
                        break
        if faults:
            raise EvaluationError("; ".join(faults))
