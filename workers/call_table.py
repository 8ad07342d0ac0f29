"""Call state over a Faust table, safe from a worker that has lost its partitions unawares.

A changelog key is PARTITION/TENURE/CALL_ID, and each rebalance starts a new tenure. A worker that
wakes from a freeze can therefore write only beside its successor's state, never over it, and
compaction cannot choose between them. The next owner takes the copy that has read furthest.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, MutableMapping
from secrets import token_hex

from earmark.workers.stored_calls import call_id_of, last_record, partition_of

# What Python spends on a call beside its value: two keys, and a place in two tables.
_ENTRY_BYTES = 400

Write = tuple[bytes, bytes | None]


class CallTable:
    """One tenure. `calls` is the latest state, which is ahead of the changelog until written."""

    def __init__(self, logged: MutableMapping[bytes, bytes], partitions: Container[int]) -> None:
        self._logged, self._tenure = logged, token_hex(6).encode()
        # For each call, the keys that earlier tenures left, the best last.
        self._inherited: dict[bytes, list[bytes]] = defaultdict(list)
        for key in list(logged):
            if partition_of(key) in partitions:
                partition, _, call_id = key.split(b"/", 2)
                self._inherited[partition + b"/" + call_id].append(key)
            else:
                del logged[key]
        for keys in self._inherited.values():
            keys.sort(key=lambda key: last_record(logged[key]).progress)
        self.calls = {call: logged[keys[-1]] for call, keys in self._inherited.items()}
        self.size = sum(map(_footprint, self.calls.values()))

    def update(self, calls: Mapping[bytes, bytes | None]) -> None:
        for call, value in calls.items():
            self.size += _footprint(value) - _footprint(self.calls.pop(call, None))
            if value is not None:
                self.calls[call] = value

    def stalest(self, size: float, committed: Mapping[int, int]) -> list[bytes]:
        """Calls that take up that many bytes, of those whose last offset is committed."""
        lasts = {call: last_record(value) for call, value in self.calls.items() if call_id_of(call)}
        found = []
        for call in sorted(lasts, key=lambda call: lasts[call].progress):
            if size > 0 and lasts[call].position.offset < committed.get(partition_of(call), 0):
                found.append(call)
                size -= _footprint(self.calls[call])
        return found

    def writes(self, calls: Mapping[bytes, bytes | None]) -> list[Write]:
        """The changelog's records for these changes. A deletion leaves no older copy behind."""
        deleted = [call for call, value in calls.items() if value is None]
        own = [(call.replace(b"/", b"/%b/" % self._tenure, 1), calls[call]) for call in calls]
        return self.tidying(deleted) + own

    def tidying(self, calls: Iterable[bytes]) -> list[Write]:
        """Deletes what earlier tenures left of these calls."""
        return [(key, None) for call in calls for key in self._inherited.pop(call, ())]

    def note_written(self, writes: Iterable[Write]) -> None:
        for key, value in writes:
            if value is None:
                self._logged.pop(key, None)
            else:
                self._logged[key] = value


def _footprint(value: bytes | None) -> int:
    return 0 if value is None else len(value) + _ENTRY_BYTES
