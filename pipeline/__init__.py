"""Rescoring, tagging and masking, with the bundled model. Nothing here knows of Kafka."""

from earmark.pipeline.enricher import Enricher

__all__ = ["Enricher"]
