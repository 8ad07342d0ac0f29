"""Sends a file's events to the input topic."""

from earmark.cli.event_file import EventFile
from earmark.client import Publisher
from earmark.schemas import BadRecordError


def send(file: EventFile, publisher: Publisher) -> int:
    """Returns how many events the broker acknowledged."""
    sent = 0
    for events in file.arrivals():
        for line, delivery in [(line, publisher.publish(event)) for line, event in events]:
            try:
                delivery.result()
                sent += 1
            except BadRecordError as error:
                file.report(line, str(error))
    return sent
