"""The games in one store."""

import secrets
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from datetime import datetime
from typing import Any, Self

import msgspec
from msgspec import Struct

from .core.creation import KIND, first_entry, parse_creation
from .core.deciding import Envelope, seal
from .core.dice import AfterUndo, DicePolicy, secret_from_seed, secret_hash
from .core.entries import entry_hash
from .core.errors import Damaged, NotFound, Unavailable, listed, quote, suggest
from .game import Game, Sendable, checked
from .journal import Journal, now, secret_record
from .projections import status
from .projections.log import Row, Rows, scan
from .registry import rule_set
from .store import Store, StoredLog

_ID_LETTERS = "abcdefghjkmnpqrstvwxyz"  # none that is mistaken for a digit, or the other way round
_ID_DIGITS = "23456789"


class GameSummary(Struct, frozen=True, kw_only=True):
    """A game in a list. All but `id` and `seq` are None if its first or last entry is damaged."""

    id: str
    seq: int
    rules: str | None = None
    name: str | None = None
    created: datetime | None = None
    updated: datetime | None = None


class _Timed(Struct):
    time: datetime


_TIMED = msgspec.json.Decoder(_Timed)


class Ledger:
    """What `takeback.open` returns. Close it, or use it in a `with` block."""

    def __init__(self, store: Store, scratch: Callable[[], Store]) -> None:
        self._store = store
        self._scratch = scratch

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._store.close()

    def new_game(
        self,
        rules: str,
        options: Mapping[str, Any] | None = None,
        seed: int | str | None = None,
        *,
        dice: DicePolicy = "either",
        dice_after_undo: AfterUndo = "same",
        name: str | None = None,
        author: str | None = None,
        actions: Iterable[Sendable] | None = None,
    ) -> Game:
        """Create a game. If one of its first `actions` is refused, nothing is stored."""
        given = {"rules": rules, "options": options, "seed": seed, "name": name}
        creation = parse_creation(given | {"dice": dice, "dice_after_undo": dice_after_undo})
        envelope = Envelope(now(), checked("new_game", author=author).author)
        referee, id = rule_set(creation.rules), self._unused_id()
        secret = (
            secrets.token_bytes(32) if creation.seed is None else secret_from_seed(creation.seed)
        )
        data, _ = seal(referee, first_entry(referee, creation, id, secret_hash(secret), envelope))
        first = [Row(0, entry_hash(data), data)]
        records = {secret_record(secret_hash(secret)): secret}
        if actions is None:
            return self._create(id, first, records)
        with closing(self._scratch()) as scratch:
            scratch.create(id, first, records)
            rehearsal = Game(Journal(scratch, id), self._scratch)
            for action in actions:
                rehearsal.do(action, author=author)
            return self._create(id, scan(StoredLog(id, scratch, scratch)), records)

    def game(self, id: str) -> Game:
        """The game with this id, or the only one whose id starts so."""
        usable = isinstance(id, str) and id.isascii() and id.isalnum()
        matches = self._store.logs(id.lower()) if usable else []
        if len(matches) > 1:
            raise NotFound(f"{quote(id)} is the start of {listed(matches[:10])}; type more of it.")
        if not matches:
            raise NotFound(f"There is no game {quote(id)}{suggest(id, self._store.logs()[-1000:])}")
        return Game(Journal(self._store, matches[0]), self._scratch)

    def games(self) -> list[GameSummary]:
        """Every game, oldest first."""
        return [summary for id in self._store.logs() if (summary := self._summary(id))]

    def _summary(self, id: str) -> GameSummary | None:
        rows, last = Rows(StoredLog(id, self._store, self._store)), self._store.head(id)
        seq = last.seq if last else 0
        try:
            if status.header(rows).kind != KIND:
                return None
            first, updated = status.first_entry(rows), rows.decode(seq, _TIMED).time
        except Damaged:
            return GameSummary(id=id, seq=seq)
        created = first.events[0]
        return GameSummary(
            id=id,
            seq=seq,
            rules=created.rules,
            name=created.name,
            created=first.time,
            updated=updated,
        )

    def _unused_id(self) -> str:
        while True:
            rest = (secrets.choice(_ID_LETTERS + _ID_DIGITS) for _ in range(7))
            id = secrets.choice(_ID_LETTERS) + "".join(rest)
            if self._store.head(id) is None:
                return id

    def _create(self, id: str, rows: Iterable[Row], records: Mapping[str, bytes]) -> Game:
        if not self._store.create(id, rows, records):
            raise Unavailable(f"Another writer took the id {id} just now; try again.")
        return Game(Journal(self._store, id), self._scratch)
