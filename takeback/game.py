"""One game, as programs use it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from copy import deepcopy
from typing import Annotated, Any

from msgspec import Meta, Struct

from .core.actions import Action, Fields
from .core.board import Board
from .core.entries import AnyEntry
from .core.errors import not_allowed
from .core.events import Event
from .core.fields import Id, Name
from .core.parsing import convert, plain
from .core.status import Status
from .core.table import AnyState
from .journal import Journal
from .projections import moments
from .projections.story import Line, Passage, View, passages, story
from .projections.verification import Verification, verify
from .registry import rule_set
from .store import Store, StoredLog

Sendable = Mapping[str, Any] | Action
Seq = Annotated[int, Meta(ge=0)]


class Preview(Struct, frozen=True, kw_only=True):
    """What an action would do. With `chance`, only up to its first draw."""

    events: list[Event]
    state: AnyState
    chance: bool
    lines: list[Line]


class _Arguments(Fields, frozen=True, kw_only=True):
    """Arguments are checked as actions are, since they often come straight from a client."""

    author: Name | None = None
    key: Name | None = None
    expect: Seq | None = None
    at: Seq | None = None
    after: Annotated[int, Meta(ge=-1)] = 0
    limit: Seq | None = None
    view: View = "story"
    round: Annotated[int, Meta(ge=1)] | None = None
    turn: Id | None = None


def checked(call: str, **arguments: object) -> _Arguments:
    given = {name: value for name, value in arguments.items() if value is not None}
    return convert(plain(given, "An argument") if given else given, _Arguments, call)


class Game:
    """A game in a ledger. Threads may share it, and other processes may write the same game."""

    def __init__(self, journal: Journal, scratch: Callable[[], Store]) -> None:
        self._journal = journal
        self._scratch = scratch

    def __repr__(self) -> str:
        return f"<Game {self.id}>"

    @property
    def id(self) -> str:
        return self._journal.id

    def do(
        self,
        action: Sendable,
        *,
        author: str | None = None,
        expect: int | None = None,
        key: str | None = None,
    ) -> AnyEntry:
        """Decide an action and append its entry, or raise `Refused`.

        `expect` is the `seq` that the sender last saw. Sending the same `key` again, with the same
        author and action, returns the first entry and appends nothing.
        """
        sent = checked("do", author=author, expect=expect, key=key)
        with self._journal.lock:
            return self._journal.append(action, sent.author, sent.expect, sent.key)

    def preview(
        self, action: Sendable, *, author: str | None = None, expect: int | None = None
    ) -> Preview:
        """Decide an action and append nothing. It stops at the first draw, and so shows none."""
        sent = checked("preview", author=author, expect=expect)
        with self._journal.lock:
            entry, chance = self._journal.preview(action, sent.author, sent.expect)
            history = self._journal.history
            state = history.rules.state(history.folded(entry), entry.seq)
            told = passages(history.apart(), entry)
            lines = [line for passage in told for line in passage.lines if line.event]
        return Preview(events=entry.events, state=state, chance=chance, lines=lines)

    def state(self, at: int | None = None) -> Any:
        """The state now, or as it was right after entry `at`. Its type is the rule set's."""
        with self._journal.lock:
            seq = self._seq(at)
            return self._journal.history.state(seq)

    def board(self, at: int | None = None) -> Board:
        """What the game's players look at, in a form that is the same for every rule set."""
        with self._journal.lock:
            seq, history = self._seq(at), self._journal.history
            return history.rules.board(history.table_at(seq))

    def status(self) -> Status:
        """The game's settings, which no undo changes."""
        with self._journal.lock:
            return deepcopy(self._journal.catch_up().status)

    def log(self, after: int = 0, limit: int | None = None) -> list[AnyEntry]:
        """The entries after entry `after`, taken back or not. With -1 it starts at entry 0."""
        asked = checked("log", after=after, limit=limit)
        with self._journal.lock:
            last, history = self._seq(None), self._journal.history.apart()
        return [history.entry(seq) for seq in range(asked.after + 1, last + 1)[: asked.limit]]

    def story(
        self, view: View = "story", *, after: int = 0, at: int | None = None
    ) -> Iterator[Passage]:
        """The actions in force in words, or with "audit" every entry; now, or as of entry `at`."""
        asked = checked("story", view=view, after=after)
        with self._journal.lock:
            last, history = self._seq(at), self._journal.history.apart()
        return story(history, asked.view, asked.after, last)

    def moment(self, round: int | None = None, turn: str | None = None) -> int:
        """The entry in force that began that round, or that character's turn in it."""
        asked = checked("moment", round=round, turn=turn)
        with self._journal.lock:
            top, history = self._journal.catch_up().links.undo, self._journal.history.apart()
        return moments.find(history, top, asked.round, asked.turn)

    def verify(self) -> Verification:
        """Check the whole stored log. A damaged log is a result, not an error."""
        with closing(self._scratch()) as scratch:
            return verify(StoredLog(self.id, self._journal.store, scratch), rule_set)

    def _seq(self, at: int | None) -> int:
        last = self._journal.catch_up().links.seq
        if at is None:
            return last
        if (seq := checked("state", at=at).at or 0) > last:
            raise not_allowed(f"There is no entry {seq}; the log ends at {last}.")
        return seq
