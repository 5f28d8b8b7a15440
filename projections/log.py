"""Reading one log's stored rows, a page at a time."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, Protocol, TypeVar

import msgspec

from ..core.entries import entry_hash
from ..core.errors import Damaged

PAGE = 32
_ROWS_KEPT = 4 * PAGE

V = TypeVar("V")


class Row(NamedTuple):
    """An entry as a store holds it. The hash is the one that it had when it was written."""

    seq: int
    hash: str
    data: bytes


class Source(Protocol):
    """One log in a store, and the cache beside it."""

    def read(self, start: int, limit: int) -> list[Row]: ...

    def cached(self, name: str) -> bytes | None: ...

    def cache(self, items: Mapping[str, bytes]) -> None: ...


def scan(source: Source, start: int = 0) -> Iterator[Row]:
    """Every row from `start` on, just as it is stored."""
    while rows := source.read(start, _ROWS_KEPT):
        yield from rows
        start = rows[-1].seq + 1


class Rows:
    """Random access to a log. A row that is not as it was written raises `Damaged`."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._kept: dict[int, Row] = {}

    def keep(self, row: Row) -> None:
        if len(self._kept) >= _ROWS_KEPT:
            self._kept = {}
        self._kept[row.seq] = row

    def __getitem__(self, seq: int) -> Row:
        row = self._kept.get(seq)
        if row is None:
            page = {row.seq: row for row in self.source.read(seq - seq % PAGE, PAGE)}
            self._kept = page if len(self._kept) >= _ROWS_KEPT else self._kept | page
            row = page.get(seq)
        if row is None:
            raise Damaged(seq, "is missing")
        if entry_hash(row.data) != row.hash:
            raise Damaged(seq, "has been altered")
        return row

    def decode(self, seq: int, decoder: msgspec.json.Decoder[V]) -> V:
        try:
            return decoder.decode(self[seq].data)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise Damaged(seq, f"cannot be read by this release ({error})") from None
