"""The table at any entry of a game: a snapshot, and a fold along base links from there."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

import msgspec

from ..core.entries import AnyEntry, Facts, Links, Step, fold
from ..core.errors import Damaged
from ..core.ruleset import AnyRuleSet
from ..core.table import AnyState, AnyTable
from . import snapshots
from .log import Rows

_TABLES_KEPT = 8
_SNAPSHOTS_PER_WRITE = 64
_LINKS = msgspec.json.Decoder(Links)


def read_links(rows: Rows, seq: int) -> Links:
    links = rows.decode(seq, _LINKS)
    # Links that only ever point back are what makes every walk along them end.
    backwards = 0 <= links.base < max(seq, 1) and 0 <= links.undo <= seq
    if links.seq != seq or not (backwards and 0 <= links.redo <= seq and 0 <= links.control <= seq):
        raise Damaged(seq, "is out of place")
    return links


def step_holding(entry: AnyEntry, index: int) -> Step:
    """The step that an event belongs to."""
    return entry.steps[bisect_right(entry.steps, index, key=lambda step: step.events[1])]


class History:
    """Reads one game. Tables that it returns are shared, so callers copy before they change one."""

    def __init__(self, rules: AnyRuleSet, options: Any, rows: Rows) -> None:
        self.rules = rules
        self.options = options
        self.rows = rows
        self._tables: dict[int, AnyTable] = {}

    def apart(self) -> "History":
        """A history that starts out knowing these tables, and keeps what it learns to itself."""
        other = History(self.rules, self.options, Rows(self.rows.source))
        other._tables = dict(self._tables)
        return other

    def links(self, seq: int) -> Links:
        return read_links(self.rows, seq)

    def entry(self, seq: int) -> AnyEntry:
        entry = self.rows.decode(seq, self.rules.entry_decoder)
        if entry.seq != seq:
            raise Damaged(seq, "is out of place")
        return entry

    def lineage(self, top: int, after: int = 0) -> "array[int]":
        """The game actions in force when `top` is the newest, oldest first."""
        seqs = array("q")
        while top > max(after, 0):
            seqs.append(top)
            top = self.links(top).base
        seqs.reverse()
        return seqs

    def newest_first(self, top: int) -> Iterator[int]:
        """The same, from the other end and only as far as they are asked for."""
        while top > 0:
            yield top
            top = self.links(top).base

    def state(self, seq: int) -> AnyState:
        """The state that was live right after any entry."""
        return self.rules.state(self.table_at(seq), seq)

    def table_at(self, seq: int) -> AnyTable:
        return self.table(self.links(seq).undo)

    def table(self, seq: int) -> AnyTable:
        """The table right after a game action, or entry 0."""
        table = self._tables.get(seq)
        if table is None:
            table = self._rebuild(seq)
            self._keep(seq, table)
        return table

    def folded(self, entry: AnyEntry) -> AnyTable:
        """The table after an entry, which need not be in the log."""
        table = self.table(entry.base)
        if entry.is_game_action:
            table = table.copy()
            _fold(table, entry, entry.seq)
        return table

    def advance(self, entry: AnyEntry, table: AnyTable) -> None:
        """Take note of the table after an entry that is in the log."""
        if entry.is_game_action:
            self._keep(entry.seq, table)
            if snapshots.is_due(entry.depth):
                hash = self.rows[entry.seq].hash
                self.rows.source.cache(snapshots.pack(self.rules, table, hash, entry.depth))

    def walk(self, entry: AnyEntry) -> Iterator[tuple[int, AnyTable]]:
        """Fold a game action one event at a time. The one table that is yielded keeps changing."""
        table = self.table(entry.base).copy()
        for index, event in enumerate(entry.events):
            _fold(table, Facts([event]), entry.seq)
            yield index, table
        _fold(table, Facts([], entry.counters), entry.seq)
        self._keep(entry.seq, table)

    def _keep(self, seq: int, table: AnyTable) -> None:
        if len(self._tables) >= _TABLES_KEPT:
            del self._tables[next(iter(self._tables))]
        self._tables[seq] = table

    def _rebuild(self, seq: int) -> AnyTable:
        path = array("q")
        while (start := self._tables.get(seq)) is None and seq:
            links = self.links(seq)
            if (start := self._snapshot(links)) is not None:
                break
            path.append(seq)
            seq = links.base
        table: AnyTable = self.rules.start(self.options) if start is None else start.copy()
        missing: dict[str, bytes] = {}
        for depth, step in enumerate(reversed(path), self.links(seq).depth + 1):
            _fold(table, self.rows.decode(step, self.rules.facts_decoder), step)
            if snapshots.is_due(depth):
                missing |= snapshots.pack(self.rules, table, self.rows[step].hash, depth)
            if len(missing) == _SNAPSHOTS_PER_WRITE or (missing and step == path[0]):
                self.rows.source.cache(missing)
                missing = {}
        return table

    def _snapshot(self, links: Links) -> AnyTable | None:
        if not snapshots.is_due(links.depth):
            return None
        hash = self.rows[links.seq].hash
        return snapshots.unpack(self.rules, self.rows.source.cached(snapshots.name(hash)), hash)


def _fold(table: AnyTable, facts: Facts[Any] | AnyEntry, seq: int) -> None:
    try:
        fold(table, facts)
    except (LookupError, ValueError, AttributeError, AssertionError) as error:
        raise Damaged(seq, f"does not fit the entries before it ({error!r})") from error
