"""Publish hypotheses and subscribe to enriched events. Importing this loads no model."""

from earmark.client.connection import ClusterError
from earmark.client.publisher import AsyncPublisher, Publisher
from earmark.client.subscriber import AsyncSubscriber, Subscriber

__all__ = ["AsyncPublisher", "AsyncSubscriber", "ClusterError", "Publisher", "Subscriber"]
