"""What rescoring did to the words."""

from collections.abc import Sequence
from functools import cache

from rapidfuzz.distance import Levenshtein

from earmark.pipeline.model_folder import BUNDLED, VOCABULARY

# Each band's name and its highest WER.
BANDS = {"exact": 0.0, "to_15": 0.15, "to_30": 0.3, "over_30": float("inf")}


def word_errors(said: Sequence[str], heard: Sequence[str]) -> int:
    return Levenshtein.distance(said, heard)


@cache
def _common_words() -> frozenset[str]:
    return frozenset((BUNDLED / VOCABULARY).read_text(encoding="utf-8").split())


def word_counts(said: list[str], hypotheses: Sequence[list[str]], rank: int) -> dict[str, int]:
    """Rarity is judged by a fixed list, so that it is the same in every partition."""
    errors = [word_errors(said, heard) for heard in hypotheses]
    rare = [word for word in said if word.isalpha() and word not in _common_words()]
    first, chosen = set(hypotheses[0]), set(hypotheses[rank])
    return {
        "words": len(said),
        "errors_before": errors[0],
        "errors": errors[rank],
        "errors_oracle": min(errors),
        "errors_mended": errors[0] - errors[rank],
        "rare_words": len(rare),
        "rare_missed_before": sum(word not in first for word in rare),
        "rare_missed": sum(word not in chosen for word in rare),
    }


def band(errors: int, words: int) -> str:
    return next(name for name, most in BANDS.items() if errors <= most * max(words, 1))
