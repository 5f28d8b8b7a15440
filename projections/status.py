"""A game's status, folded from its control entries. This needs no rule set."""

import msgspec

from ..core.entries import FORMAT, Entry
from ..core.errors import Damaged, Unavailable
from ..core.status import GameCreated, Status
from .log import Rows


class Header(msgspec.Struct):
    """What entry 0 of any log says, in every version of the format."""

    format: int
    kind: str


_HEADER = msgspec.json.Decoder(Header)
_FIRST = msgspec.json.Decoder(Entry[GameCreated])


def header(rows: Rows) -> Header:
    found = rows.decode(0, _HEADER)
    if found.format > FORMAT:
        raise Unavailable(f"This log has format {found.format}; upgrade Takeback to read it.")
    return found


def first_entry(rows: Rows) -> Entry[GameCreated]:
    header(rows)
    entry = rows.decode(0, _FIRST)
    if len(entry.events) != 1:
        raise Damaged(0, "does not create a game")
    return entry


def status(rows: Rows, control: int) -> Status:
    """The status once the control entry numbered `control` is folded in."""
    return first_entry(rows).events[0].status()
