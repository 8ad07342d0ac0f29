"""An NLU consumer that fills a form while the call goes on.

    python examples/fill_form.py 127.0.0.1:9092

It prints a line of JSON whenever a call's form changes, and a last one when the call ends.
"""

import argparse
import json
import signal
from collections import defaultdict

from earmark.client import Subscriber
from earmark.schemas import CallRecord, Entity, Output

FIELDS = {"person": "name", "date_of_birth": "born", "phone_number": "phone", "money": "amount"}


class Forms:
    def __init__(self) -> None:
        self._said: dict[str, dict[str, Entity]] = defaultdict(dict)

    def handle(self, event: Output) -> None:
        if isinstance(event, CallRecord):
            # The record weighs the whole call, so it also makes good a restart of this process.
            self._said.pop(event.call_id, None)
            entities = sorted(event.entities, key=lambda each: each.confidence)
            own = [each for each in entities if "caller" in each.speakers and each.value]
            self._show(event.call_id, "complete", {each.type: each.value for each in own})
        elif event.final and event.speaker == "caller":
            said = self._said[event.call_id]
            before = dict(said)
            for entity in event.entities:
                # A value that was continued or corrected comes again, whole.
                for earlier in entity.replaces:
                    said.pop(earlier, None)
                if entity.type in FIELDS and entity.value:
                    said[entity.entity_id] = entity
            if said != before:
                # The first answer stands, unless it was replaced.
                first = {each.type: each.value for each in reversed(said.values())}
                self._show(event.call_id, "open", first)

    @staticmethod
    def _show(call_id: str, state: str, values: dict[str, str | None]) -> None:
        form = {field: values.get(kind) for kind, field in FIELDS.items()}
        print(json.dumps({"call_id": call_id, "state": state, **form}), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fills a form for each call.")
    parser.add_argument("broker")
    parser.add_argument("--topic", default="asr.entities")
    parser.add_argument("--group", default="forms")
    arguments = parser.parse_args()
    with Subscriber(arguments.broker, arguments.topic, group=arguments.group) as subscriber:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: subscriber.stop())
        subscriber.run(Forms().handle)


if __name__ == "__main__":
    main()
