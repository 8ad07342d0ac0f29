"""Amazon Transcribe: streaming results, and a batch job's transcript."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from earmark.schemas.hypotheses import Hypothesis, Word
from earmark.schemas.recognisers import amazon_analytics
from earmark.schemas.recognisers.speech import Message, Speech, Wire, failure, has, parse
from earmark.schemas.recognisers.turns import Said, turns

_EXCEPTIONS = [
    f"{name}exception"
    for name in "badrequest conflict internalfailure limitexceeded serviceunavailable".split()
]


class _Content(Wire, frozen=True):
    content: str = ""
    confidence: float | None = None


class _Item(_Content, frozen=True):
    type: str = ""
    item_type: str = ""  # the Python SDK's name for `type`
    start_time: float | None = None
    end_time: float | None = None
    alternatives: Sequence[_Content] = ()
    channel_label: str | None = None
    speaker_label: str | None = None

    @property
    def is_word(self) -> bool:
        return "punctuation" not in (self.type, self.item_type)

    @property
    def word(self) -> Word:
        best = self.alternatives[0] if self.alternatives else self
        return Word(best.content, self.start_time, self.end_time, best.confidence)


class _Alternative(Wire, frozen=True):
    transcript: str
    items: Sequence[_Item] = ()


class _Result(Wire, frozen=True):
    alternatives: list[_Alternative]
    result_id: str | None = None
    is_partial: bool = False
    start_time: float | None = None
    end_time: float | None = None
    channel_id: str | None = None
    language_code: str | None = None


class _Transcript(Wire, frozen=True):
    results: list[_Result]


class _Event(Wire, frozen=True):
    transcript: _Transcript


class _Group(Wire, frozen=True):
    items: Sequence[_Item] = ()
    channel_label: str | None = None


class _Groups(Wire, frozen=True):
    channels: Sequence[_Group] = ()
    segments: Sequence[_Group] = ()


class _Job(Wire, frozen=True):
    transcripts: list[_Alternative]
    items: Sequence[_Item] = ()
    segments: Sequence[_Result] = ()
    channel_labels: _Groups = _Groups()
    speaker_labels: _Groups = _Groups()
    language_code: str | None = None


def claims(message: Message) -> bool:
    return (
        isinstance(message.get("transcript"), dict)
        or has(message, "transcriptevent", *_EXCEPTIONS)
        or has(message.get("results"), "transcripts")
        or amazon_analytics.claims(message)
    )


def read(message: Message) -> list[Speech]:
    if has(message, *_EXCEPTIONS):
        raise failure()
    if amazon_analytics.claims(message):
        return amazon_analytics.read(message)
    if has(message.get("results"), "transcripts"):
        return _saved(parse(message["results"], _Job))
    # The JavaScript SDK wraps each event in its name.
    event = parse(message.get("transcriptevent", message), _Event)
    return [_speech(result) for result in event.transcript.results]


def _channel(label: str | None) -> int | None:
    if label is None:
        return None
    number = label.removeprefix("ch_")
    if not number.isdecimal() or len(number) > 3:
        raise ValueError("a channel is not named as ch_0 is")
    return int(number)


def _speech(result: _Result) -> Speech:
    return Speech(
        [
            Hypothesis(each.transcript, words=[i.word for i in each.items if i.is_word] or None)
            for each in result.alternatives
        ],
        final=not result.is_partial,
        start=result.start_time,
        end=result.end_time,
        key=result.result_id,
        channel=_channel(result.channel_id),
        language=result.language_code,
    )


def _saved(job: _Job) -> list[Speech]:
    words = list(_words(job))
    if job.segments:
        # Only segments have alternatives, and only words say who spoke.
        speakers = {each.word.start: each for each in words}
        found = []
        for speech in map(_speech, job.segments):
            own = speech.hypotheses[0].words if speech.hypotheses else None
            if own and (first := speakers.get(own[0].start)):
                speech = replace(speech, channel=first.channel, voice=first.voice)
            found.append(replace(speech, language=job.language_code))
        return found
    return turns(words, job.language_code) or [
        Speech([Hypothesis(each.transcript)], language=job.language_code)
        for each in job.transcripts
    ]


def _words(job: _Job) -> Iterator[Said]:
    # Older jobs label speakers only in a list of their own.
    voices = {i.start_time: i.speaker_label for s in job.speaker_labels.segments for i in s.items}
    for group in job.channel_labels.channels or [_Group(job.items)]:
        said: list[Said] = []
        for item in group.items:
            if item.is_word:
                channel = _channel(item.channel_label or group.channel_label)
                voice = item.speaker_label or voices.get(item.start_time)
                said.append(Said(item.word, channel, voice))
            elif said:
                last = said[-1].word
                said[-1] = said[-1]._replace(word=replace(last, word=last.word + item.word.word))
        yield from said
