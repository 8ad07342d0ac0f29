"""What the model makes of events: the words to publish, their entities and their intents."""

from collections.abc import Sequence
from importlib.util import find_spec
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

import numpy as np

from earmark.pipeline.announced_secrets import AnnouncedSecrets, secret_leads
from earmark.pipeline.backends import Backend, open_backend
from earmark.pipeline.candidates import Candidates, hypotheses_of
from earmark.pipeline.definitions import Definition, read_intents, read_types
from earmark.pipeline.digits import runs
from earmark.pipeline.entity_types import DESCRIPTIONS, DIGITS
from earmark.pipeline.hearing import Hearing
from earmark.pipeline.identity import digest
from earmark.pipeline.intents import Intents, intent_vectors
from earmark.pipeline.language import LanguageScorer, TreeScorer
from earmark.pipeline.model_folder import VOCABULARY, ModelError, ModelFolder
from earmark.pipeline.pooling import pooled, worth_tagging
from earmark.pipeline.presentation import word_details
from earmark.pipeline.rescoring import UNOPPOSED, Rescorer, Verdict
from earmark.pipeline.tagging import Tagger, Utterance
from earmark.pipeline.tags import Rejection, Tag
from earmark.pipeline.type_vectors import VectorMaker
from earmark.pipeline.vocabulary import Vocabulary
from earmark.schemas import HypothesisEvent, Intent, Word

RESERVED_TYPES = frozenset({*DESCRIPTIONS, DIGITS})
_LONG_NUMBER = 5


class Reading(NamedTuple):
    rank: int
    text: str
    hearings: list[Hearing]  # the whole of each likely hypothesis, the chosen one first
    details: list[Word | None] | None
    tags: list[Tag]
    rejections: list[Rejection]
    intents: list[Intent]
    # The recogniser's favourite as if it had come alone, where that might hide more.
    favourite: Reading | None = None

    @property
    def words(self) -> Sequence[str]:
        return self.hearings[0].words


def _external(name: str, backend: Backend, threads: int) -> LanguageScorer:
    if not (find_spec("torch") and find_spec("transformers")):
        raise ModelError("another language model needs torch: install Earmark's [torch] extra")
    from earmark.pipeline.external_language import ExternalScorer

    return ExternalScorer(name, backend.device, threads)


class Reader:
    """`fingerprint` covers the model, the runtime and the definitions."""

    def __init__(
        self,
        folder: ModelFolder,
        device: str,
        threads: int,
        *,
        lm: str | None = None,
        types: Path | None = None,
        intents: Path | None = None,
        explain: bool = False,
    ) -> None:
        self.types: dict[str, Definition] = read_types(types, RESERVED_TYPES) if types else {}
        own_intents = read_intents(intents) if intents else {}
        backend, settings = open_backend(folder, device, threads), folder.settings
        vocabulary = Vocabulary(folder.path / VOCABULARY)
        language = _external(lm, backend, threads) if lm else TreeScorer(backend, vocabulary)
        combinations = settings.external if lm else settings.own
        self.rescorer = Rescorer(language, combinations, vocabulary, folder)
        maker, stored = (
            VectorMaker(backend, vocabulary, settings.shape.space),
            folder.table("vectors"),
        )
        # A type that the model was trained on keeps the vector that training gave it.
        new = {name: each for name, each in self.types.items() if name not in settings.types}
        secrets = {*settings.secret_types, *(n for n, each in self.types.items() if each.secret)}
        self._has_users_secrets = not secrets <= RESERVED_TYPES
        self._tagger = Tagger(
            backend,
            vocabulary,
            [*settings.types, *new],
            np.concatenate([stored["types"], maker.new_types(new)]) if new else stored["types"],
            secrets,
            sharpness=float(np.exp(folder.weight("tagger.log_sharpness")[0])),
            explain=explain,
        )
        self._announced = AnnouncedSecrets([*settings.secret_leads, *secret_leads(self.types)])
        texts = maker.intent_texts(own_intents)
        self._intents = (
            Intents(list(own_intents), intent_vectors(texts), texts)
            if texts
            else Intents(settings.intents, stored["intents"])
        )
        self.runtime, self.batch_size = backend.name, backend.batch_size
        defined = [(name, *each[:3]) for name, each in (self.types | own_intents).items()]
        self.fingerprint = digest(folder.fingerprint(), backend.name, lm, defined)

    def read(self, events: Sequence[HypothesisEvent], lists: Sequence[Candidates]) -> list[Reading]:
        """Each list is its event's, from `candidates_of`."""
        heard = list(zip(events, lists, self.rescorer.verdicts(lists), strict=True))
        checked = [i for i, each in enumerate(heard) if self._may_show_more(*each[1:])]
        readings = self._read(heard + [(events[i], lists[i], UNOPPOSED) for i in checked])
        for index in reversed(checked):
            favourite = readings.pop()
            readings[index] = readings[index]._replace(favourite=favourite)
        return readings

    def _may_show_more(self, each: Candidates, verdict: Verdict) -> bool:
        if verdict.order[0]:
            return True
        if not verdict.word_posteriors:
            return False
        # Word posteriors sway the tagger, which has the last word on these.
        is_long = (run.digits >= _LONG_NUMBER for run in runs(each.words[0]))
        return self._has_users_secrets or any(is_long)

    def _read(self, heard: Sequence[tuple[HypothesisEvent, Candidates, Verdict]]) -> list[Reading]:
        chosen, readings = list(starmap(_chosen, heard)), []
        tagged = self._tagger.tag([utterance for _, utterance in chosen])
        for (event, *_), (reading, _), found in zip(heard, chosen, tagged, strict=True):
            intents = self._intents.of(found.windows) if event.speaker == "caller" else []
            tags = self._announced.added_to(found.tags, reading.words)
            readings.append(
                reading._replace(tags=tags, rejections=found.rejections, intents=intents)
            )
        self._pool(readings, [utterance.context for _, utterance in chosen])
        return readings

    def _pool(self, readings: list[Reading], contexts: Sequence[Sequence[str]]) -> None:
        doubtful = [
            index
            for index, each in enumerate(readings)
            if len(each.hearings) > 1 and worth_tagging(each.words, each.tags, *each.hearings[1])
        ]
        rivals = [Utterance(readings[i].hearings[1].words, None, contexts[i]) for i in doubtful]
        for index, found in zip(doubtful, self._tagger.tag(rivals), strict=True):
            reading = readings[index]
            own, rival, *_ = reading.hearings
            share = rival.posterior / (own.posterior + rival.posterior)
            tags = pooled(own.words, reading.tags, rival.words, found.tags, share)
            readings[index] = reading._replace(tags=tags)


def _chosen(
    event: HypothesisEvent, each: Candidates, verdict: Verdict
) -> tuple[Reading, Utterance]:
    """A reading with no entities yet, and what the tagger is to read."""
    hearings = list(
        map(Hearing, [each.words[i] for i in verdict.order], verdict.posteriors, strict=True)
    )
    rank, words = each.ranks[verdict.order[0]], hearings[0].words
    hypothesis = hypotheses_of(event)[rank]
    details = word_details(hypothesis, words)
    given = [word.confidence if word else None for word in details or ()]
    confidences = given if any(c is not None for c in given) else verdict.word_posteriors
    return (
        Reading(rank, hypothesis.text, hearings, details, [], [], []),
        Utterance(words, confidences, each.context),
    )
