"""Repairs the names, postcodes and catalogue entries that a recogniser misheard."""

from earmark.pipeline.repair.catalogue import Catalogue
from earmark.pipeline.repair.guessing import repair
from earmark.pipeline.repair.verdict import weigh_together

__all__ = ["Catalogue", "repair", "weigh_together"]
