"""Locale tags, of which only English ones are accepted."""

import re

DEFAULT_LOCALE = "en-US"
_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z]{4})?(?:[-_]([a-z]{2}|[0-9]{3}))?(?:[-_][-\w]{1,32})?")


def resolve_locale(tag: str | None, default: str = DEFAULT_LOCALE) -> str:
    """The tag as `en-XX`. No tag, or a bare `en`, takes the default's region."""
    if tag is None:
        return default
    parts = _TAG.fullmatch(tag.lower())
    if not parts:
        raise ValueError("`locale` is not a language tag such as en-US")
    if parts[1] != "en":
        raise ValueError("`locale` names an unsupported language: the model covers English only")
    return f"en-{parts[2].upper()}" if parts[2] else default
