import copy
import math
import re
from random import Random

import msgspec
import pytest
import vendors
from helpers import event, fields
from vendors import SAVED, SCRIPT, STREAMS, TURNS

from earmark.schemas import BadRecordError, HypothesisEvent, decode_hypothesis_event
from earmark.schemas.recognisers import (
    Envelope,
    Numbering,
    Recogniser,
    SingleCall,
    speech_in,
    translate,
)

VENDORS = [each for each in Recogniser if each != Recogniser.EARMARK]


def read(recogniser, *messages, **envelope):
    call = SingleCall("c", Envelope(recogniser=Recogniser(recogniser), **envelope))
    return [each for message in messages for each in call.read(message)] + call.finish()


def streamed(stream):
    numbering, events = Numbering(), []
    for turn in TURNS:
        envelope = Envelope(speaker=None if stream.names_speakers else turn.speaker)
        for message in stream.messages(turn):
            events += translate(speech_in(message, stream.recogniser), "c", envelope, numbering)
    return events


def saved(transcript):
    document = transcript.document
    return read(transcript.recogniser, *(document if isinstance(document, list) else [document]))


def texts(events):
    return [each.hypotheses[0].text for each in events]


def findings(enricher, events, call_id):
    answers = enricher.enrich(msgspec.structs.replace(each, call_id=call_id) for each in events)
    return [
        (each.speaker, each.text, [(e.type, e.text, e.value, e.unit) for e in each.entities])
        for each in answers
        if each.final
    ]


def test_one_call_in_each_format_gives_the_same_entities_values_and_masks(enricher):
    plain = [event(text, speaker=who, utterance=n) for n, (who, text) in enumerate(SCRIPT)]
    expected = findings(enricher, plain, "plain")
    values = {value for *_, entities in expected for _, _, value, _ in entities}
    assert values >= {"Maria Lopez", "1980-05-03", "42"}
    assert [text for _, text, _ in expected[-4:]] == ["[card_number]"] * 4
    for name, stream in STREAMS.items():
        assert findings(enricher, streamed(stream), name) == expected, name
    for name, transcript in SAVED.items():
        if transcript.names_speakers:
            assert findings(enricher, saved(transcript), f"saved {name}") == expected, name


def assert_is_the_script(finals, with_speakers=True):
    assert texts(finals) == [text for _, text in SCRIPT]
    assert [each.speaker for each in finals] == [
        w if with_speakers else "caller" for w, _ in SCRIPT
    ]
    for turn, final in zip(TURNS, finals, strict=True):
        words = final.hypotheses[0].words
        assert [(w.word, round(w.start * 1000), round(w.end * 1000)) for w in words] == turn.words
        assert (final.start, final.end) == pytest.approx((turn.start / 1000, turn.end / 1000))


@pytest.mark.parametrize("name", STREAMS)
def test_a_stream_keeps_its_times_confidences_speakers_and_partials(name):
    events = streamed(STREAMS[name])
    finals, partials = ([each for each in events if each.final is f] for f in (True, False))
    assert_is_the_script(finals)
    assert finals[0].hypotheses[0].words[0].confidence == pytest.approx(vendors.CONFIDENCE)
    ids = [(each.speaker, each.stream_id, each.utterance_id) for each in finals]
    assert len(set(ids)) == len(ids)
    if STREAMS[name].has_partials:
        assert [(each.speaker, each.stream_id, each.utterance_id) for each in partials] == ids
        assert texts(partials) == [turn.begun.text for turn in TURNS]


@pytest.mark.parametrize("name", SAVED)
def test_a_saved_transcript_becomes_finals_in_the_order_spoken(name):
    events = saved(SAVED[name])
    assert all(each.final for each in events)
    assert_is_the_script(events, SAVED[name].names_speakers)


@pytest.mark.parametrize("name", STREAMS)
def test_a_repeated_final_is_dropped_even_after_others(name, enricher):
    stream = STREAMS[name]
    messages = [stream.write(TURNS[n], True) for n in (1, 3, 1)]
    assert len(enricher.enrich(read(stream.recogniser, *messages))) == 2


def test_the_same_words_with_no_times_are_no_repeat(enricher):
    assert len(enricher.enrich(read("vosk", {"text": "yes"}, {"text": "yes"}))) == 2


def test_a_partial_that_names_no_channel_belongs_to_the_first():
    partial, final = STREAMS["azure"].messages(TURNS[1])
    del partial["Channel"]
    events = read("azure", vendors.azure(TURNS[3], True), partial, final)
    assert [(each.stream_id, each.utterance_id) for each in events[1:]] == [(None, "1")] * 2


def test_a_late_partial_is_dropped(enricher):
    late = [vendors.deepgram(TURNS[1], True), vendors.deepgram(TURNS[1].begun, False)]
    assert [each.final for each in enricher.enrich(read("deepgram", *late))] == [True]


def every_sample():
    for stream in STREAMS.values():
        yield from ((stream.recogniser, message) for message in stream.messages(TURNS[1]))
    yield from ((s.recogniser, s.document) for s in SAVED.values() if isinstance(s.document, dict))


def test_a_message_in_another_format_is_refused_with_both_names():
    for own, message in [*every_sample(), ("earmark", fields("maria"))]:
        for other in set(VENDORS) - {own}:
            with pytest.raises(
                BadRecordError, match=f"the {other} format: it looks like {own} \\("
            ):
                speech_in(message, other)
        if own != "earmark":
            with pytest.raises(BadRecordError, match=f"it looks like {own} \\(--from"):
                decode_hypothesis_event(msgspec.json.encode(message))


@pytest.mark.parametrize("recogniser", VENDORS)
@pytest.mark.parametrize(
    "message",
    [
        {"type": "transcription.done", "transcript": "sesame"},
        {"results": [{"said": "sesame"}]},
        {"results": [{"alternatives": [{"content": "sesame"}]}]},
        {"transcript": [{"said": "sesame"}]},
    ],
)
def test_a_message_in_no_known_format_is_refused(recogniser, message):
    with pytest.raises(BadRecordError, match="nor in any that Earmark reads"):
        speech_in(message, recogniser)


@pytest.mark.parametrize(
    ("recogniser", "message"),
    [
        ("amazon", {"Transcript": {"Results": []}}),
        ("amazon", {"CategoryEvent": {"MatchedCategories": ["refund"]}}),
        ("assemblyai", {"type": "Begin", "id": "s", "expires_at": 1}),
        ("assemblyai", {"type": "Termination", "audio_duration_seconds": 9}),
        ("azure", {"RecognitionStatus": "InitialSilenceTimeout", "Offset": 0, "Duration": 5}),
        ("azure", {"RecognitionStatus": 1, "Offset": 0, "Duration": 5}),
        ("azure", {"context": {"serviceTag": "t"}}),
        ("azure", {"Offset": 5}),
        ("deepgram", {"type": "UtteranceEnd", "channel": [0, 1], "last_word_end": 2.0}),
        ("deepgram", {"type": "Metadata", "request_id": "r", "channels": 1}),
        ("deepgram", {"type": "Results", "channel": {"alternatives": [{"transcript": ""}]}}),
        ("google", {"speechEventType": "END_OF_SINGLE_UTTERANCE"}),
        ("google", {"results": [], "error": None, "totalBilledTime": {"seconds": "15"}}),
        ("google", {"results": [{"resultEndOffset": "1s"}]}),
        ("google", {}),
        ("riva", {"id": {"value": "r"}}),
        ("riva", {"results": [{"pipelineStates": {"vadProbabilities": [0.1]}}]}),
        ("sherpa-onnx", {"text": "", "tokens": [], "segment": 0, "is_final": False}),
        ("vosk", {"partial": ""}),
        ("vosk", {"alternatives": [{"text": "", "confidence": 1.0}]}),
        ("whisper", {"text": "", "segments": [], "language": "en"}),
    ],
)
def test_keep_alives_metadata_and_silence_give_nothing(recogniser, message):
    assert read(recogniser, message) == []


@pytest.mark.parametrize(
    ("recogniser", "message"),
    [
        ("amazon", {"BadRequestException": {"Message": "sesame"}}),
        ("assemblyai", {"type": "Error", "error": "sesame"}),
        ("assemblyai", {"status": "error", "audio_url": "a", "error": "sesame"}),
        ("azure", {"RecognitionStatus": "Error"}),
        ("deepgram", {"type": "Error", "code": "X", "description": "sesame"}),
        ("google", {"error": {"code": 11, "message": "sesame"}}),
    ],
)
def test_a_recognisers_error_is_reported_without_its_words(recogniser, message):
    with pytest.raises(BadRecordError, match=r"^the recogniser reported an error in place of a"):
        read(recogniser, message)


def test_googles_interim_pieces_are_joined_after_its_final():
    pieces = [{"alternatives": [{"transcript": t}], "stability": 0.5} for t in ("i paid", " four")]
    message = vendors.google(TURNS[1], True)
    message["results"] += [each | {"channelTag": 1} for each in pieces]
    events = read("google", message)
    assert texts(events) == [TURNS[1].text, "i paid four"]
    assert [(each.utterance_id, each.final) for each in events] == [("0", True), ("1", False)]


def test_googles_other_serialisation_is_read_and_zero_is_unset():
    times = {"start_time": {"seconds": "4", "nanos": 100_000_000}, "end_time": {"seconds": "5"}}
    earlier = {"word": "hello", "speaker_tag": 1}
    words = [earlier, {"word": "forty", "confidence": 0, "speaker_tag": 1} | times]
    alternatives = [
        {"transcript": "forty", "confidence": 0.8, "words": words},
        {"transcript": "14"},
    ]
    (only,) = read("google", {"results": [{"is_final": True, "alternatives": alternatives}]})
    assert [(each.text, each.score) for each in only.hypotheses] == [("forty", None), ("14", None)]
    assert [*map(msgspec.structs.astuple, only.hypotheses[0].words)] == [("forty", 4.1, 5, None)]


def test_azures_first_entry_stays_best_unless_it_is_empty():
    listed = [("", 0), ("forty", 0.7), ("fourteen", 0.8), ("for tea", 0.1)]
    best = [{"Lexical": text, "Confidence": confidence} for text, confidence in listed]
    (only,) = read("azure", {"RecognitionStatus": "Success", "NBest": best})
    assert [each.text for each in only.hypotheses] == ["forty", "fourteen", "for tea"]
    shares = [math.exp(each.score) for each in only.hypotheses]
    assert shares == pytest.approx([0.7, 0.7 / 2, 0.1 / 3])


@pytest.mark.parametrize(
    ("recogniser", "message", "scores"),
    [
        (
            "vosk",
            {"alternatives": [{"text": "a", "confidence": 188.4}, {"text": "b", "confidence": 9}]},
            [188.4, 9],
        ),
        (
            "riva",
            {
                "results": [
                    {"alternatives": [{"transcript": "a", "confidence": -2}, {"transcript": "b"}]}
                ]
            },
            [-2, None],
        ),
    ],
)
def test_log_scores_are_kept_as_they_are(recogniser, message, scores):
    assert [each.score for each in read(recogniser, message)[0].hypotheses] == scores


def test_amazons_batch_alternatives_keep_their_speaker():
    job = copy.deepcopy(SAVED["amazon speakers"].document)
    job["results"]["segments"] = [
        {
            "alternatives": [
                {"transcript": text, "items": [{"content": "x", "start_time": str(t.start / 1000)}]}
                for text in (t.text, "something else")
            ]
        }
        for t in TURNS
    ]
    assert [(e.speaker, len(e.hypotheses)) for e in read("amazon", job)] == [
        (w, 2) for w, _ in SCRIPT
    ]


def test_a_word_spoken_over_a_turn_does_not_cut_it_and_punctuation_joins_its_word():
    def item(word, start, end, channel):
        times = {"start_time": start, "end_time": end, "channel_label": f"ch_{channel}"}
        return {"type": "pronunciation", "alternatives": [{"content": word}]} | times

    stop = {"type": "punctuation", "alternatives": [{"content": "."}]}
    items = [item("Maria", 0, 1, 0), item("mm", 0.8, 1.2, 1), item("Lopez", 1.1, 2, 0), stop]
    items += [item("thanks", 2.1, 2.4, 1), item("sure", 2.5, 3, 0)]
    events = read("amazon", {"results": {"transcripts": [], "items": items}})
    assert texts(events) == ["Maria Lopez.", "mm", "thanks", "sure"]


def test_assemblyais_formatted_copy_is_dropped_but_not_a_turn_that_comes_only_formatted():
    def formatted(turn):
        return vendors.assemblyai(turn, True) | {"turn_is_formatted": True, "transcript": "$42."}

    messages = [vendors.assemblyai(TURNS[4], True), formatted(TURNS[4]), formatted(TURNS[5])]
    assert texts(read("assemblyai", *messages)) == [TURNS[4].text, "$42."]


def test_sherpas_unmarked_segments_end_when_the_next_begins():
    said = [("HI", 0), ("HI THERE", 0), ("", 1), ("BYE", 1)]
    messages = [{"text": text, "segment": segment} for text, segment in said]
    finals = [each for each in read("sherpa-onnx", *messages) if each.final]
    assert texts(finals) == ["HI THERE", "BYE"]
    (alone,) = translate(speech_in(messages[0], "sherpa-onnx"), "c", Envelope(), Numbering())
    assert "`final` header" in str(alone)


def test_sherpas_times_are_left_out_when_they_do_not_fit_its_tokens():
    message = vendors.sherpa_onnx(TURNS[1], True)
    message["timestamps"].append(9.0)
    assert {word.start for word in read("sherpa-onnx", message)[0].hypotheses[0].words} == {None}


def test_whispers_api_and_transformers_forms():
    words = [{"word": "Hi", "start": 0, "end": 1}, {"word": "Bye", "start": 5, "end": 6}]
    segments = [{"text": f" {each['word']}.", "start": each["start"], "end": 6} for each in words]
    events = read("whisper", {"language": "english", "segments": segments, "words": words})
    assert [[w.word for w in each.hypotheses[0].words] for each in events] == [["Hi"], ["Bye"]]
    chunks = [
        {"text": " Hi there.", "timestamp": [0, 1]},
        {"text": " Bye.", "timestamp": [1, None]},
    ]
    assert texts(read("whisper", {"text": "", "chunks": chunks})) == ["Hi there.", "Bye."]
    chunks[0]["text"] = " Good"
    assert texts(read("whisper", {"text": "", "chunks": chunks})) == ["Good Bye."]


def test_another_language_is_refused_whatever_the_header_and_costs_no_other_phrase():
    document = copy.deepcopy(SAVED["azure fast"].document)
    document["phrases"][1]["locale"] = "es-ES"
    events = read("azure", document, locale="en-GB")
    assert "English only" in str(events.pop(1))
    assert [each.locale for each in events] == ["en-GB"] * (len(SCRIPT) - 1)


def test_the_agents_channel_can_be_named():
    message = vendors.deepgram(TURNS[1], True)
    assert read("deepgram", message, agent_channel=0)[0].speaker == "agent"
    assert read("deepgram", message, agent_channel=0, speaker="caller")[0].speaker == "caller"


def test_headers_are_read_as_other_languages_write_them():
    headers = [("Recogniser", b"Deepgram"), ("end-of-call", b"True"), ("agentChannel", b"0")]
    headers += [("speaker", b"caller"), ("speaker", b"AGENT"), ("stream_id", b"A"), ("time", None)]
    envelope = Envelope().with_headers(headers)
    assert envelope == Envelope(
        recogniser="deepgram", end_of_call=True, agent_channel=0, speaker="agent", stream_id="A"
    )
    assert Envelope().with_headers(envelope.as_headers()) == envelope


@pytest.mark.parametrize("name", ["recogniser", "speaker", "sensitive", "agent_channel", "start"])
def test_a_bad_header_is_named_and_not_quoted(name):
    with pytest.raises(BadRecordError, match=f"^the `{name}` header is not") as refusal:
        Envelope(recogniser=Recogniser.VOSK).with_headers([(name, b"sesame")])
    assert "sesame" not in str(refusal.value)


def test_numbering_is_bounded_and_partials_leave_it_alone():
    numbering = Numbering()
    for number in range(4000):
        turn = TURNS[1]._replace(number=number)
        envelope = Envelope(stream_id=str(number // 100))
        translate(speech_in(vendors.assemblyai(turn, True), "assemblyai"), "c", envelope, numbering)
    before = msgspec.msgpack.encode(numbering)
    assert len(before) < 20_000
    assert translate(speech_in({"partial": "hi"}, "vosk"), "c", Envelope(), numbering)
    assert msgspec.msgpack.encode(numbering) == before


def places(value):
    children = value.items() if isinstance(value, dict) else enumerate(value)
    for key, child in children:
        yield value, key
        if isinstance(child, dict | list):
            yield from places(child)


def test_a_damaged_message_gives_events_or_an_error_that_quotes_nothing():
    random = Random(0)
    junk = [None, "sesame", "", -1, 0, 2**63, 1e308, math.inf, math.nan, True, [], {}, ["sesame"]]
    junk += [{"sesame": 1}, [[]], [{}], b"sesame", "ch_sesame", "9" * 400]
    outcomes = set()
    for recogniser, sample in every_sample():
        for _ in range(120):
            message = msgspec.msgpack.decode(msgspec.msgpack.encode(sample))
            shallow = list(places(message))[: random.choice([3, 12, 40, None])]
            for holder, key in random.sample(shallow, min(len(shallow), random.randint(1, 2))):
                holder[key] = copy.deepcopy(random.choice(junk))
            try:
                found = read(recogniser, message)
            except BadRecordError as error:
                found = [error]
            outcomes |= set(map(type, found))
            errors = [str(each) for each in found if isinstance(each, BadRecordError)]
            assert not re.search("sesame|maria", str(errors))
    assert outcomes == {HypothesisEvent, BadRecordError}
