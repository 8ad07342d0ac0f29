import shutil

import pytest
from helpers import fields, need
from playwright.sync_api import sync_playwright

from earmark.evaluation.passes import score_file
from earmark.evaluation.report import write_report
from earmark.evaluation.summary import Summary

MARKUP = "</p><script>document.title='x'</script><img src=x.png> {{ title }} &amp;"
ESCAPES = "\x1b[J\u202e"


@pytest.fixture
def page():
    need([] if (path := shutil.which("chromium")) else ["chromium"])
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path).new_page()


def test_the_report_in_chromium(page, file_of, labelled_calls, enricher, tmp_path):
    text = f"well it was a nice kumquat {MARKUP}{ESCAPES}"
    missed = [{"type": "location", "start": 19, "end": 26}, {"type": "email", "value": "<b>x</b>"}]
    secret = {"type": "pin", "value": "open sesame"}
    events = [
        *(each for number, each in enumerate(labelled_calls) if number % 40 < 8),
        fields(text, call=f"<i>{ESCAPES}", truth={"entities": missed}),
        fields("my pin is 8 3 5 1", call="value", truth={"entities": missed[1:]}),
        fields("hello", call="email", truth={"entities": missed[1:]}),
        fields("well open sesame then", call="leak", truth={"entities": [secret]}),
    ]
    counts, faults = score_file(file_of(events), lambda: enricher)
    write_report(report := tmp_path / "report.html", summary := Summary(counts), faults, MARKUP)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())

    assert requests == [report.as_uri()]
    assert page.title() == f"Evaluation of {MARKUP}"
    assert page.locator("script, img, i, b b").count() == 0
    shown = page.locator("[data-figure]").evaluate_all(
        "cells => Object.fromEntries(cells.map(cell => [cell.dataset.figure, cell.innerText]))"
    )
    assert {"masks.pin.tn", "intents.macro_f1", "overall.micro_f1", "speech.wer"} < shown.keys()
    assert shown == {name: summary.value(name) for name in shown}
    bar = page.locator("#speech tr", has_text="speech.top_intent").locator("rect")
    track, filled = (each.bounding_box()["width"] for each in bar.all())
    assert filled / track == pytest.approx(0.75, abs=0.01)
    assert page.locator("#calibration circle").first.is_visible()

    errors = page.locator("#errors li")
    assert "leaked pin" in errors.first.inner_text()
    assert "<b>x</b>" in errors.filter(has_text="call email").inner_text()
    sentence = errors.filter(has_text="kumquat").locator(".sentence")
    assert MARKUP in sentence.inner_text()
    assert "my pin is [" in errors.filter(has_text="call value").inner_text()
    assert sentence.locator("mark.missed").inner_text() == "kumquat"
    assert not any(each in report.read_text() for each in ("sesame", "8 3 5", "\x1b", "\u202e"))
