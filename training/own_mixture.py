"""What each step of adaptation draws: a user's turns, among turns that keep old skills alive."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random

from earmark.pipeline.entity_types import DESCRIPTIONS
from earmark.pipeline.repair.tables import columns
from earmark.training.examples import Example, Lesson, Meaning
from earmark.training.generated import Generator
from earmark.training.mishearing import Mishearing
from earmark.training.own_calls import Turn

# Generated turns hold every built-in type, so that secrets are still found afterwards.
_GENERATED_LESSONS, _OTHER_TRADES = 0.35, 0.1
_GENERATED_SENTENCES = 0.05


class OwnMixture:
    """The language model reads the `spoken` turns, and the tagger the `tagged` ones."""

    def __init__(
        self, spoken: Sequence[Turn], tagged: Sequence[Turn], types: Collection[str]
    ) -> None:
        self._types = frozenset(types)
        labelled = {span.type for turn in tagged for span in turn.transcript.spans}
        # Whoever labels only names is not saying that their calls hold no dates.
        self._unlabelled = self._types - labelled
        self.sentences = [
            replace(example, unknown=self._unlabelled if turn.tagged else self._types)
            for turn in spoken
            for example in turn.examples()
        ]
        self.examples = [example for turn in tagged for example in turn.examples()]
        self._with_entities = [each for each in self.examples if each.transcript.spans]
        self.intents = sorted({each.intent for each in self.sentences if each.intent})
        self._mishearing = Mishearing(self.examples)
        first, last = (columns(f"{part}_names")[0] for part in ("first", "last"))
        first, last = (Random(0).sample(names, 3000) for names in (first, last))
        self._generator = Generator({"first": first, "last": last, "person": first})
        self._new_types = self._types - set(DESCRIPTIONS)

    def sentence(self, random: Random) -> Example:
        if not self.sentences or random.random() < _GENERATED_SENTENCES:
            return self._generator.example(random)
        example = random.choice(self.sentences)
        if example.context:
            return example
        # A line of plain text has no turn before it, but the same words in a call will have.
        return replace(example, context=self._generator.example(random).context)

    def lesson(self, random: Random) -> Lesson:
        draw = random.random()
        if draw < _OTHER_TRADES:
            example = self._generator.domain_example(random)
            others = {kind: random.choice(each) for kind, each in example.schema.items()}
            others = {kind: text for kind, text in others.items() if kind not in self._types}
            unknown = example.unknown | self._new_types
        elif draw < _OTHER_TRADES + _GENERATED_LESSONS:
            example, others, unknown = self._generator.example(random), {}, frozenset()
        else:
            pool = self._with_entities if random.random() < 0.5 else self.examples
            example, others, unknown = random.choice(pool), {}, self._unlabelled
        said = example.transcript
        (heard,) = example.recognised or [self._mishearing.transcript(said, random)]
        transcripts = random.choice([[said], [heard], [said, heard]])
        return Lesson(
            [each for each in transcripts if each.words] or [said],
            example.context,
            unknown,
            others,
            meanings=[Meaning(None, " ".join(said.words))],
        )
