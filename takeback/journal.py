"""Writing one game: catch up with the store, decide, and append if nobody else did first."""

import threading
from datetime import UTC, datetime

from .core.deciding import Decided, Envelope, Head, decide, seal
from .core.dice import draw_value, no_secret, secret_hash
from .core.entries import AnyEntry, Links, entry_hash
from .core.errors import Damaged, NotFound, Refused, Unavailable, invalid, quote
from .core.parsing import Request, parse
from .keys import KeyIndex
from .projections.history import History, read_links
from .projections.log import Row, Rows
from .projections.status import status
from .registry import rule_set
from .store import Store, StoredLog


def now() -> datetime:
    return datetime.now(UTC)


def secret_record(hash: str) -> str:
    return f"secret:{hash}"


class Journal:
    """One game in one store. Hold `lock` while using it; nothing is read until `catch_up`."""

    head: Head
    history: History

    def __init__(self, store: Store, id: str) -> None:
        self.store = store
        self.id = id
        self.source = StoredLog(id, store, store)
        self.lock = threading.RLock()
        self._seen: Row | None = None
        self._secrets: dict[str, bytes] = {}

    def catch_up(self) -> Head:
        """Other processes may write the same game, so every call starts here."""
        row = self.store.head(self.id)
        if row is None:
            raise NotFound(f"There is no game {quote(self.id)}.")
        if row != self._seen:
            self._move_to(row)
        return self.head

    def append(
        self, action: object, author: str | None, expect: int | None, key: str | None
    ) -> AnyEntry:
        request = self._parse(action)
        while True:
            if key is not None and (first := self._sent_before(request, author, key)):
                return first
            self._check_expected(expect)
            envelope, history = Envelope(now(), author, key), self.history
            decided = decide(history.rules, history, self.head, request, envelope, self._draw)
            if entry := self.commit(decided.entry):
                return entry

    def preview(self, action: object, author: str | None, expect: int | None) -> Decided:
        request, history = self._parse(action), self.history
        self._check_expected(expect)
        return decide(
            history.rules, history, self.head, request, Envelope(now(), author), no_secret
        )

    def commit(self, decided: AnyEntry) -> AnyEntry | None:
        """Append the entry. If another writer was first, catch up and return None."""
        data, entry = seal(self.history.rules, decided)
        table = self.history.folded(entry)
        row = Row(entry.seq, entry_hash(data), data)
        if not self.store.append(self.id, row):
            if self.catch_up().links.seq < entry.seq:
                raise Unavailable(f"The store turned down entry {entry.seq}, but has none.")
            return None
        self.history.rows.keep(row)
        self.history.advance(entry, table)
        self._set_head(row, entry)
        return entry

    def secret(self, hash: str) -> bytes:
        if hash not in self._secrets:
            secret = self.store.record(self.id, secret_record(hash))
            if secret is None or secret_hash(secret) != hash:
                raise Unavailable("The store has lost this game's dice secret; type results in.")
            self._secrets[hash] = secret
        return self._secrets[hash]

    def _draw(self, stream: str, counter: int, bound: int) -> int:
        return draw_value(self.secret(self.head.status.secret_hash), stream, counter, bound)

    def _parse(self, action: object) -> Request:
        self.catch_up()
        return parse(self.history.rules, self.history.options, action)

    def _sent_before(self, request: Request, author: str | None, key: str) -> AnyEntry | None:
        seq = self._keys.find(author, key, self.head.links.seq)
        if seq is None:
            return None
        first = self.history.entry(seq)
        if not request.same_as(parse(self.history.rules, self.history.options, first.action)):
            raise invalid(f"The key {quote(key)} was used for another action, in entry {seq}.")
        return first

    def _check_expected(self, expect: int | None) -> None:
        seq = self.head.links.seq
        if expect is not None and expect != seq:
            message = f"The log ends at entry {seq}, not {expect}; catch up and send it again."
            raise Refused("conflict", message)

    def _move_to(self, row: Row) -> None:
        # What was read before still holds, unless the store was put back from a backup.
        if self._seen is None or self.source.read(self._seen.seq, 1) != [self._seen]:
            self._seen = None
            rows = Rows(self.source)
            created = status(rows, 0)
            rules = rule_set(created.rules)
            self.history = History(rules, rules.read_options(created.options), rows)
            self._keys = KeyIndex(rows)
        rows = self.history.rows
        rows.keep(row)
        links = read_links(rows, row.seq)
        if row.seq and links.prev != rows[row.seq - 1].hash:
            raise Damaged(row.seq, "does not follow the entry before")
        self._set_head(row, links)

    def _set_head(self, row: Row, links: Links) -> None:
        unchanged = self._seen is not None and self.head.links.control == links.control
        current = self.head.status if unchanged else status(self.history.rows, links.control)
        self.head, self._seen = Head(links, row.hash, current), row
