"""A user's list of values, kept in step with its file."""

import hashlib
import logging
import os
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from earmark.pipeline.repair.catalogue_file import read_rows
from earmark.pipeline.repair.catalogue_index import Index
from earmark.pipeline.repair.sounds import plain
from earmark.pipeline.repair.symbols import with_figures
from earmark.pipeline.repair.tables import ordinary_words
from earmark.schemas.errors import EarmarkError

log = logging.getLogger(__name__)

_PATIENCE = 0.2  # seconds that a refresh waits for a changed file before leaving it to load
_MOST_WORDS = 7
_EVERYDAY_RANK = 600


class _Content(NamedTuple):
    entries: Index
    fingerprint: bytes


class Catalogue:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self._stamp = self._file_stamp()
        self._content = self._latest = self._read()
        self._loader: threading.Thread | None = None

    @property
    def index(self) -> Index:
        return self._content.entries

    @property
    def fingerprint(self) -> bytes:
        return self._content.fingerprint

    def refresh(self) -> None:
        """Picks up a changed file. The content in use changes only during this call."""
        is_loading = self._loader is not None and self._loader.is_alive()
        if not is_loading and (stamp := self._file_stamp()) != self._stamp:
            self._stamp = stamp
            self._loader = threading.Thread(target=self._reload, name="catalogue", daemon=True)
            self._loader.start()
            self._loader.join(_PATIENCE)
        self._content = self._latest

    def exact_spans(self, words: Sequence[str]) -> list[tuple[int, int]]:
        """Where entries stand word for word, longest first, unless they may be ordinary speech."""
        letters = [plain(word) for word in words]
        spans: list[tuple[int, int]] = []
        keys: list[str] = []
        has_number = with_figures(letters) != letters
        for start in range(len(words)):
            for end in range(min(len(words), start + _MOST_WORDS), start, -1):
                window = letters[start:end]
                spans.append((start, end))
                keys.append("".join(with_figures(window) if has_number else window))
        entries = self.index.exactly(keys)
        found: list[tuple[int, int]] = []
        for (start, end), key in zip(spans, keys, strict=True) if entries else ():
            if key in entries and (not found or start >= found[-1][1]):
                heard = with_figures(letters[start:end])
                is_code = not key.isalpha() and all(heard)
                if (is_code or heard == entries[key].words) and _stands_out(entries[key].words):
                    found.append((start, end))
        return found

    def _file_stamp(self) -> tuple[int, ...] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino

    def _read(self) -> _Content:
        try:
            content = self.path.read_bytes()
            rows = read_rows(content, is_table=self.path.suffix.lower() in (".csv", ".tsv"))
            return _Content(Index(rows), hashlib.sha256(content).digest())
        except OSError as error:
            raise EarmarkError(f"catalogue {self.path}: {error.strerror}") from None
        except EarmarkError as error:
            raise EarmarkError(f"catalogue {self.path}: {error}") from None

    def _reload(self) -> None:
        try:
            content = self._read()
        except EarmarkError as error:
            log.warning("%s; the earlier entries stay in use", error)
            return
        # A file that changed meanwhile may have been half written. The next refresh reads it.
        if self._file_stamp() == self._stamp:
            self._latest = content
            log.info("catalogue %s reloaded", self.path)


def _stands_out(words: Sequence[str]) -> bool:
    """Whether the words are unlikely to come up by chance. Bare numbers always can."""
    ranks = [0 if len(w) < 3 or w.isdecimal() else ordinary_words().get(w) for w in words]
    return None in ranks or (len(words) > 1 and any((r or 0) > _EVERYDAY_RANK for r in ranks))
