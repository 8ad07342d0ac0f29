"""One invented call, written as each vendor's documentation or source says that it writes one."""

from functools import partial
from typing import NamedTuple

SCRIPT = [
    ("agent", "thank you for calling who am i speaking with"),
    ("caller", "my name is maria lopez"),
    ("agent", "and your date of birth please"),
    ("caller", "the third of may nineteen eighty"),
    ("agent", "your balance is forty two dollars"),
    ("agent", "what is the long number on the card"),
    ("caller", "four one one one"),
    ("caller", "one one one one"),
    ("caller", "one one one one"),
    ("caller", "one one one one"),
]
CONFIDENCE = 0.9


class Turn(NamedTuple):
    number: int
    speaker: str
    words: list  # of (word, start, end), in milliseconds

    @property
    def text(self):
        return " ".join(word for word, _, _ in self.words)

    @property
    def start(self):
        return self.words[0][1]

    @property
    def end(self):
        return self.words[-1][2]

    @property
    def channel(self):
        return int(self.speaker == "agent")

    @property
    def begun(self):
        return self._replace(words=self.words[:2])


def _timed(script):
    clock = 0
    for number, (speaker, text) in enumerate(script):
        words = [(w, clock + 300 * i, clock + 300 * i + 250) for i, w in enumerate(text.split())]
        yield Turn(number, speaker, words)
        clock = words[-1][2] + 2000


TURNS = list(_timed(SCRIPT))


def _in_seconds(turn, text="word", confidence="confidence"):
    return [
        {text: word, "start": start / 1000, "end": end / 1000, confidence: CONFIDENCE}
        for word, start, end in turn.words
    ]


def amazon(turn, final):
    items = [
        {"Type": "pronunciation", "Content": word, "StartTime": start / 1000, "EndTime": end / 1000}
        | ({"Confidence": CONFIDENCE} if final else {})
        for word, start, end in turn.words
    ]
    result = {
        "ResultId": f"r-{turn.number}",
        "ChannelId": f"ch_{turn.channel}",
        "IsPartial": not final,
        "StartTime": turn.start / 1000,
        "EndTime": turn.end / 1000,
        "Alternatives": [{"Transcript": turn.text, "Items": items}],
    }
    return {"Transcript": {"Results": [result]}}


def _analytics_turn(turn):
    return {
        "ParticipantRole": "AGENT" if turn.channel else "CUSTOMER",
        "BeginOffsetMillis": turn.start,
        "EndOffsetMillis": turn.end,
        "Items": [
            {"Type": "pronunciation", "Content": word, "Confidence": CONFIDENCE}
            | {"BeginOffsetMillis": start, "EndOffsetMillis": end}
            for word, start, end in turn.words
        ],
    }


def amazon_analytics(turn, final):
    own = {"UtteranceId": f"u-{turn.number}", "IsPartial": not final, "Transcript": turn.text}
    return {"UtteranceEvent": own | _analytics_turn(turn)}


def _google_result(turn, final, unit):
    alternative = {"transcript": f" {turn.text}"}
    if final:
        alternative["confidence"] = CONFIDENCE
        alternative["words"] = [
            {"word": word, "confidence": CONFIDENCE}
            | {f"start{unit}": f"{start / 1000:.3f}s", f"end{unit}": f"{end / 1000:.3f}s"}
            for word, start, end in turn.words
        ]
    return {
        "alternatives": [alternative],
        f"resultEnd{unit}": f"{turn.end / 1000:.3f}s",
        "channelTag": turn.channel + 1,
        "languageCode": "en-us",
    }


def google(turn, final, unit="Time"):
    state = {"isFinal": True} if final else {"stability": 0.9}
    return {"results": [_google_result(turn, final, unit) | state]}


def azure(turn, final):
    def ticks(start, end):
        return {"Offset": start * 10_000, "Duration": (end - start) * 10_000}

    place = ticks(turn.start, turn.end) | {"Channel": turn.channel}
    if not final:
        return {"Text": turn.text} | place
    words = [
        {"Word": w, "Confidence": CONFIDENCE} | ticks(start, end) for w, start, end in turn.words
    ]
    display = f"{turn.text.capitalize()}."
    best = {"Confidence": CONFIDENCE, "Lexical": turn.text, "Display": display, "Words": words}
    return {"RecognitionStatus": "Success", "DisplayText": display, "NBest": [best]} | place


def deepgram(turn, final):
    best = {"transcript": turn.text, "confidence": CONFIDENCE, "words": _in_seconds(turn)}
    model = {"model_uuid": "m", "model_info": {"name": "n", "version": "1", "arch": "a"}}
    return {
        "type": "Results",
        "channel_index": [turn.channel, 2],
        "start": turn.start / 1000,
        "duration": (turn.end - turn.start) / 1000,
        "is_final": final,
        "speech_final": False,
        "channel": {"alternatives": [best]},
        "metadata": {"request_id": "request"} | model,
    }


def deepgram_flux(turn, final):
    return {
        "type": "TurnInfo",
        "event": "EndOfTurn" if final else "EagerEndOfTurn",
        "request_id": "request",
        "sequence_id": 2 * turn.number + final,
        "turn_index": turn.number,
        "audio_window_start": turn.start / 1000,
        "audio_window_end": turn.end / 1000,
        "transcript": turn.text,
        "words": _in_seconds(turn),
        "end_of_turn_confidence": 0.8,
    }


def _assemblyai_words(turn, **more):
    return [
        {"text": word, "start": start, "end": end, "confidence": CONFIDENCE, **more}
        for word, start, end in turn.words
    ]


def assemblyai(turn, final):
    return {
        "type": "Turn",
        "turn_order": turn.number,
        "end_of_turn": final,
        "turn_is_formatted": False,
        "end_of_turn_confidence": 0.8,
        "transcript": turn.text if final else "",
        "words": _assemblyai_words(turn, word_is_final=final),
    }


def _riva_result(turn, final):
    alternative = {"transcript": f"{turn.text} "}
    if final:
        alternative["confidence"] = -0.4
        alternative["words"] = [
            {"word": word, "start_time": start, "end_time": end, "confidence": -0.10536052}
            for word, start, end in turn.words
        ]
    return {"alternatives": [alternative], "channel_tag": 1, "audio_processed": turn.end / 1000}


def riva(turn, final):
    state = {"is_final": True} if final else {"stability": 0.1}
    return {"id": {"value": "request"}, "results": [_riva_result(turn, final) | state]}


def vosk(turn, final):
    if final:
        return {"result": _in_seconds(turn, confidence="conf"), "text": turn.text}
    return {"partial": turn.text}


def sherpa_onnx(turn, final):
    pieces = [
        piece
        for word, start, end in turn.words
        for piece in ((f" {word[:1]}", start), (word[1:], end))
    ]
    return {
        "text": f" {turn.text}",
        "tokens": [piece for piece, _ in pieces],
        "timestamps": [(time - turn.start) / 1000 for _, time in pieces],
        "ys_probs": [-0.05268026] * len(pieces),
        "segment": turn.number,
        "words": [],
        "start_time": turn.start / 1000,
        "is_final": final,
        "is_eof": False,
    }


def whisper(turn, final=True):
    words = _in_seconds(turn, confidence="probability")
    return {
        "id": turn.number,
        "seek": 0,
        "start": turn.start / 1000,
        "end": turn.end / 1000,
        "text": f" {turn.text}",
        "tokens": [50364],
        "avg_logprob": -0.3,
        "no_speech_prob": 0.02,
        "words": [each | {"word": f" {each['word']}"} for each in words],
    }


class Stream(NamedTuple):
    recogniser: str
    write: object
    names_speakers: bool
    has_partials: bool = True

    def messages(self, turn):
        partials = [self.write(turn.begun, False)] if self.has_partials else []
        return [*partials, self.write(turn, True)]


STREAMS = {
    "amazon": Stream("amazon", amazon, True),
    "amazon call analytics": Stream("amazon", amazon_analytics, True),
    "assemblyai": Stream("assemblyai", assemblyai, False),
    "azure": Stream("azure", azure, True),
    "deepgram": Stream("deepgram", deepgram, True),
    "deepgram flux": Stream("deepgram", deepgram_flux, False),
    "google v1": Stream("google", google, True),
    "google v2": Stream("google", partial(google, unit="Offset"), True),
    "riva": Stream("riva", riva, False),
    "sherpa-onnx": Stream("sherpa-onnx", sherpa_onnx, False),
    "vosk": Stream("vosk", vosk, False),
    "whisper": Stream("whisper", whisper, False, has_partials=False),
}

_BY_CHANNEL = sorted(TURNS, key=lambda turn: turn.channel)
_CHANNELS = [[turn for turn in TURNS if turn.channel == number] for number in (0, 1)]
_WHOLE_TEXT = " ".join(turn.text for turn in TURNS)


def _voice(turn):
    """A diariser numbers speakers as it hears them."""
    return 1 - turn.channel


def _amazon_items(turns, labels=lambda turn: {}):
    return [
        {"type": "pronunciation", "start_time": str(start / 1000), "end_time": str(end / 1000)}
        | {"alternatives": [{"confidence": str(CONFIDENCE), "content": word}]}
        | labels(turn)
        for turn in turns
        for word, start, end in turn.words
    ]


def _amazon_job(**results):
    whole = {"transcripts": [{"transcript": _WHOLE_TEXT}], "items": _amazon_items(TURNS)}
    return {"jobName": "job", "accountId": "1", "status": "COMPLETED", "results": whole | results}


def _azure_batch_phrase(turn):
    def times(start, end):
        return {
            "offset": f"PT{start / 1000}S",
            "duration": f"PT{(end - start) / 1000}S",
            "offsetInTicks": start * 1e4,
            "durationInTicks": (end - start) * 1e4,
        }

    words = [
        {"word": w, "confidence": CONFIDENCE} | times(start, end) for w, start, end in turn.words
    ]
    best = {"confidence": CONFIDENCE, "lexical": turn.text, "display": "", "words": words}
    phrase = {"recognitionStatus": "Success", "channel": turn.channel, "nBest": [best]}
    return phrase | times(turn.start, turn.end)


def _azure_fast_phrase(turn):
    def times(start, end):
        return {"offsetMilliseconds": start, "durationMilliseconds": end - start}

    words = [{"text": word} | times(start, end) for word, start, end in turn.words]
    phrase = {"speaker": _voice(turn) + 1, "text": turn.text, "locale": "en-US", "words": words}
    return phrase | times(turn.start, turn.end)


def _deepgram_recording(**more):
    channels = [
        {"transcript": " ".join(turn.text for turn in turns), "confidence": CONFIDENCE}
        | {"words": [word for turn in turns for word in _in_seconds(turn)]}
        for turns in _CHANNELS
    ]
    results = {"channels": [{"alternatives": [each]} for each in channels], **more}
    return {"metadata": {"request_id": "request", "channels": 2}, "results": results}


def _google_diarised():
    results = [_google_result(turn, True, "Time") | {"channelTag": 0} for turn in TURNS]
    every_word = [
        word | {"speakerTag": _voice(turn) + 1}
        for turn, result in zip(TURNS, results, strict=True)
        for word in result["alternatives"][0]["words"]
    ]
    return {"results": [*results, {"alternatives": [{"words": every_word}]}]}


def _assemblyai_transcript(**more):
    words = [w for turn in TURNS for w in _assemblyai_words(turn, speaker="AB"[_voice(turn)])]
    whole = {"id": "t", "status": "completed", "audio_url": "call.wav", "language_code": "en_us"}
    return whole | {"text": _WHOLE_TEXT, "words": words, "utterances": None, **more}


class Saved(NamedTuple):
    recogniser: str
    document: object
    names_speakers: bool = True


SAVED = {
    "amazon channels": Saved(
        "amazon",
        _amazon_job(
            channel_labels={
                "channels": [
                    {"channel_label": f"ch_{number}", "items": _amazon_items(turns)}
                    for number, turns in enumerate(_CHANNELS)
                ]
            }
        ),
    ),
    "amazon speakers": Saved(
        "amazon",
        _amazon_job(items=_amazon_items(TURNS, lambda t: {"speaker_label": f"spk_{_voice(t)}"})),
    ),
    "amazon post-call": Saved(
        "amazon",
        {
            "JobStatus": "COMPLETED",
            "LanguageCode": "en-US",
            "Transcript": [{"Content": turn.text} | _analytics_turn(turn) for turn in TURNS],
        },
    ),
    "assemblyai words": Saved("assemblyai", _assemblyai_transcript()),
    "assemblyai channels": Saved(
        "assemblyai",
        _assemblyai_transcript(
            utterances=[
                {"text": turn.text, "start": turn.start, "end": turn.end, "confidence": CONFIDENCE}
                | {"channel": str(turn.channel + 1), "words": _assemblyai_words(turn)}
                for turn in TURNS
            ]
        ),
    ),
    "azure batch": Saved("azure", {"recognizedPhrases": [*map(_azure_batch_phrase, _BY_CHANNEL)]}),
    "azure fast": Saved(
        "azure",
        {"combinedPhrases": [{"text": _WHOLE_TEXT}], "phrases": [*map(_azure_fast_phrase, TURNS)]},
    ),
    "deepgram channels": Saved("deepgram", _deepgram_recording()),
    "deepgram utterances": Saved(
        "deepgram",
        _deepgram_recording(
            utterances=[
                {"start": turn.start / 1000, "end": turn.end / 1000, "channel": turn.channel}
                | {"transcript": turn.text, "words": _in_seconds(turn)}
                for turn in _BY_CHANNEL
            ]
        ),
    ),
    "google v1 speakers": Saved("google", {"done": True, "response": _google_diarised()}),
    "google v2 channels": Saved(
        "google", {"results": [_google_result(turn, True, "Offset") for turn in _BY_CHANNEL]}
    ),
    "riva": Saved("riva", {"results": [_riva_result(turn, True) for turn in TURNS]}, False),
    "vosk": Saved("vosk", [vosk(turn, True) for turn in TURNS], False),
    "whisper": Saved(
        "whisper",
        {"text": _WHOLE_TEXT, "language": "en", "segments": [*map(whisper, TURNS)]},
        False,
    ),
}
