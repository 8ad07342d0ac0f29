"""Streams a WAV file through pocketsphinx into the input topic, with partials and N-best lists.

    pip install pocketsphinx
    python examples/feed_wav.py 127.0.0.1:9092 call.wav

The file is 16 kHz, 16-bit. The caller is on its first channel, and the agent on any second.
"""

import argparse
import wave
from array import array
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from pocketsphinx import Decoder, Endpointer  # type: ignore[import-untyped]

from earmark.client import Publisher
from earmark.schemas import Hypothesis, HypothesisEvent
from earmark.schemas.hypotheses import Speaker

RATE, FRAME_SAMPLES, N_BEST = 16_000, 480, 5
SPEAKERS: list[Speaker] = ["caller", "agent"]


class Listener:
    def __init__(self, call_id: str, speaker: Speaker) -> None:
        self._call_id, self._speaker = call_id, speaker
        self._endpointer, self._decoder = Endpointer(), Decoder(loglevel="FATAL")
        self._utterances, self._heard = 0, ""

    def hear(self, frame: bytes) -> Iterator[HypothesisEvent]:
        endpointer, decoder = self._endpointer, self._decoder
        was_speaking = endpointer.in_speech
        if (speech := endpointer.process(frame.ljust(endpointer.frame_bytes, b"\0"))) is None:
            return
        if not was_speaking:
            decoder.start_utt()
        decoder.process_raw(speech)
        if not endpointer.in_speech:
            decoder.end_utt()
        text = best.hypstr if (best := decoder.hyp()) else ""
        if not endpointer.in_speech:
            rivals = [each.hypstr for each in islice(decoder.nbest() or (), 4 * N_BEST) if each]
            yield self._event(
                [*dict.fromkeys([text, *rivals])][:N_BEST], round(endpointer.speech_end, 2)
            )
            self._utterances, self._heard = self._utterances + 1, ""
        elif text != self._heard:
            self._heard = text
            yield self._event([text], None)

    def _event(self, texts: list[str], end: float | None) -> HypothesisEvent:
        return HypothesisEvent(
            self._call_id,
            str(self._utterances),
            [Hypothesis(text) for text in texts],
            speaker=self._speaker,
            final=end is not None,
            start=round(self._endpointer.speech_start, 2),
            end=end,
        )


def recognise(wav: wave.Wave_read, call_id: str) -> Iterator[HypothesisEvent]:
    listeners = [Listener(call_id, speaker) for speaker in SPEAKERS[: wav.getnchannels()]]
    # A last second of silence ends any utterance that is still open.
    for _ in range((wav.getnframes() + RATE) // FRAME_SAMPLES):
        samples = array("h", wav.readframes(FRAME_SAMPLES))
        for channel, listener in enumerate(listeners):
            yield from listener.hear(samples[channel :: len(listeners)].tobytes())


def main() -> None:
    parser = argparse.ArgumentParser(description="Sends what pocketsphinx hears in a WAV file.")
    parser.add_argument("broker")
    parser.add_argument("wav", type=Path, help="Its name is the call's id.")
    parser.add_argument("--topic", default="asr.hypotheses")
    arguments = parser.parse_args()
    with wave.open(str(arguments.wav)) as wav:
        if (wav.getframerate(), wav.getsampwidth()) != (RATE, 2) or wav.getnchannels() > 2:
            parser.error("the file must be 16 kHz and 16-bit, with one or two channels")
        with Publisher(arguments.broker, arguments.topic) as publisher:
            for event in recognise(wav, arguments.wav.stem):
                publisher.publish(event)
            publisher.end_call(arguments.wav.stem)


if __name__ == "__main__":
    main()
