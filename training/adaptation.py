"""`earmark train`: adapts a model to a user's transcripts and labelled events."""

import shutil
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Protocol

import torch
from msgspec.structs import asdict, astuple, replace

from earmark.pipeline.added_types import with_types
from earmark.pipeline.backends import choose_device
from earmark.pipeline.definitions import MAX_EXAMPLES, Definition, MarkedText, read_types
from earmark.pipeline.enricher import Enricher
from earmark.pipeline.identity import digest
from earmark.pipeline.model_folder import FORMAT_VERSION, VOCABULARY, ModelFolder
from earmark.pipeline.ngrams import NgramTable
from earmark.pipeline.quantisation import load_network
from earmark.pipeline.reading import RESERVED_TYPES
from earmark.pipeline.type_vectors import described
from earmark.pipeline.vocabulary import Vocabulary
from earmark.schemas.labelled import Truth
from earmark.training import held_out
from earmark.training.combination import fit_combination, fit_ngrams, judged
from earmark.training.export import write_settings, write_tables
from earmark.training.files import TrainingError, read_events, read_text
from earmark.training.own_calls import Turn, plain_events, turns
from earmark.training.own_mixture import OwnMixture
from earmark.training.saving import open_rescorer, whole_folder, write_model
from earmark.training.trainer import Plan, Trainer

_HELD_OUT_SHARE, _MOST_HELD_OUT = 0.1, 2000
_TURNS_PER_GROUP = 50
_PASSES = 4
_FEWEST_STEPS, _MOST_STEPS = 60, 300
_MOST_LISTS = 20_000
_ENCODER_RATE, _TAGGER_RATE, _LANGUAGE_RATE = 4e-5, 2e-4, 4e-4


@dataclass(frozen=True)
class Job:
    out: Path
    base: Path
    text: Path | None = None
    events: Path | None = None
    types: Path | None = None
    seed: int = 0
    steps: int | None = None
    device: str = "auto"


class Progress(Protocol):
    def __call__(self, stage: str, done: int = 0, total: int = 1) -> None: ...


def adapt(job: Job, progress: Progress) -> dict[str, tuple[float, float]]:
    """Writes the new model, and gives each figure on the held-out slice, before and after."""
    if job.out.exists():
        raise TrainingError(f"{job.out} already exists: name a new folder")
    base, device = ModelFolder(job.base), choose_device(job.device)
    own_types = read_types(job.types, RESERVED_TYPES) if job.types else {}
    secrets = {*base.settings.secret_types, *(n for n, each in own_types.items() if each.secret)}
    lines = read_text(job.text) if job.text else []
    events = read_events(job.events, {*base.settings.types, *own_types}) if job.events else []
    if job.events and all(event.truth in (None, Truth()) for event in events):
        raise TrainingError(f"{job.events} has no final event with a `truth` object")
    work = job.out.with_name(f"{job.out.name}.unfinished")
    work.mkdir(parents=True, exist_ok=True)

    progress("Masking secrets")
    random = Random(job.seed)
    plain, calls = (
        turns(each, Enricher(job.base, types=job.types), secrets, random)
        for each in (plain_events(lines), events)
    )
    (plain, plain_kept), (calls, calls_kept) = _split(plain, random), _split(calls, random)
    tagged = [turn for turn in calls if turn.tagged]
    labelled_types = {span.type for turn in tagged for span in turn.transcript.spans}
    # A type with no labels is better left to its examples.
    new_types = sorted(labelled_types - set(base.settings.types))
    settings = with_types(base.settings, {name: own_types[name] for name in new_types})
    spoken, lists = _share_out(plain, calls)
    mixture = OwnMixture(spoken, tagged if labelled_types else [], settings.types)

    torch.manual_seed(job.seed)
    torch.set_flush_denormal(True)
    network, vocabulary = load_network(base).to(device), Vocabulary(job.base / VOCABULARY)
    if mixture.sentences or mixture.examples:
        plan = _plan(job, mixture)
        types = {name: described(name, text) for name, text in settings.types.items()}
        name = digest(base.fingerprint(), settings, lines, events, plan).hex()
        for step, _ in Trainer(network, vocabulary, types, mixture, plan).run(work / f"{name}.pt"):
            progress("Training", step, plan.steps)

    progress("Writing the model")
    intents = _intents(calls)
    settings = replace(settings, version=FORMAT_VERSION, intents=list(intents) or settings.intents)
    tables = {name: base.table(name) for name in ("general", "learnt", "vectors")}
    with whole_folder(job.out, work) as folder:
        write_model(folder, network.cpu(), vocabulary, settings, tables, intents)
        if lists:
            _fit_rescoring(folder, random.sample(lists, min(len(lists), _MOST_LISTS)))
        progress("Measuring")
        kept = calls_kept + plain_kept
        before, after = (
            held_out.figures(m, job.types, kept, labelled_types) for m in (job.base, folder)
        )
    shutil.rmtree(work)
    return {name: (before[name], after[name]) for name in before if name in after}


def _split(turns: Sequence[Turn], random: Random) -> tuple[list[Turn], list[Turn]]:
    """The turns to learn from and those to hold out: whole calls, unless there are too few."""
    size = int(min(len(turns) * _HELD_OUT_SHARE, _MOST_HELD_OUT))
    whole_calls = len({turn.group for turn in turns}) * _HELD_OUT_SHARE >= 1
    stretch = min(_TURNS_PER_GROUP, max(size // 4, 1))
    groups: dict[object, list[Turn]] = defaultdict(list)
    for number, turn in enumerate(turns):
        groups[turn.group if whole_calls else number // stretch].append(turn)
    learnt: list[Turn] = []
    kept: list[Turn] = []
    for group in random.sample(list(groups.values()), len(groups)):
        (kept if len(kept) < size and len(group) <= len(turns) / 2 else learnt).extend(group)
    return learnt, kept


def _share_out(plain: list[Turn], calls: list[Turn]) -> tuple[list[Turn], list[Turn]]:
    """The turns that the language model reads, and the N-best lists that it is weighed on.

    It would look better than it is on a list whose transcript it had read.
    """
    lists = [turn for turn in calls if turn.candidates]
    read = 0 if len(plain) >= len(lists) else len(lists) // 2
    alone = [turn for turn in calls if turn.said and not turn.candidates]
    return [*plain, *alone, *lists[:read]], lists[read:]


def _plan(job: Job, mixture: OwnMixture) -> Plan:
    words, tagged_words = (
        sum(len(each.transcript.words) + 1 for each in examples)
        for examples in (mixture.sentences, mixture.examples)
    )
    needed = _PASSES * max(words / Plan.language_tokens, 3 * tagged_words / Plan.tagging_tokens)
    tagging = bool(mixture.examples)
    return Plan(
        job.steps or round(min(max(needed, _FEWEST_STEPS), _MOST_STEPS)),
        job.seed,
        tagging_tokens=Plan.tagging_tokens * tagging,
        encoder_rate=_ENCODER_RATE * tagging,
        tagger_rate=_TAGGER_RATE * tagging,
        language_rate=_LANGUAGE_RATE,
        multi_task=tagging or bool(mixture.intents),
    )


def _intents(turns: Sequence[Turn]) -> dict[str, Definition]:
    found: dict[str, Definition] = defaultdict(lambda: Definition("", []))
    for turn in turns:
        for name in turn.intents or ():
            if len(found[name].examples) < MAX_EXAMPLES:
                found[name].examples.append(MarkedText(list(turn.transcript.words), []))
    return dict(sorted(found.items()))


def _fit_rescoring(path: Path, turns: Sequence[Turn]) -> None:
    """Fits the combination for each kind of list that the turns have, then their n-grams."""
    folder = ModelFolder(path)
    tables = {name: folder.table(name) for name in ("general", "vectors")}
    write_tables(path, **tables, learnt=NgramTable.empty().arrays)
    rescorer, combinations = open_rescorer(path), folder.settings.own
    lists = [judged(turn.candidates, turn.transcript.words) for turn in turns if turn.candidates]
    features = rescorer.features([each.candidates for each in lists])
    kinds = [combinations.kind_of(each.candidates) for each in lists]
    for kind, start in asdict(combinations).items():
        if own := [n for n, each in enumerate(kinds) if each == kind]:
            fit = fit_combination([lists[n] for n in own], [features[n] for n in own], start)
            combinations = replace(combinations, **{kind: replace(fit, learnt=1.0)})
    scores = [
        rows @ astuple(combinations.of(each.candidates))
        for each, rows in zip(lists, features, strict=True)
    ]
    write_tables(path, **tables, learnt=fit_ngrams(lists, scores).arrays)
    write_settings(path, replace(folder.settings, own=combinations))
