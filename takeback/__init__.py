"""An event-sourced rules service for tabletop games. docs/api.md describes these names."""

from typing import TYPE_CHECKING

from .core.checkpoints import Checkpoint
from .core.entries import Entry
from .core.errors import Damaged, NotFound, Refused, TakebackError, Unavailable
from .core.seats import Seat
from .game import Game
from .ledger import GameSummary, Ledger
from .projections.checks import Verification
from .projections.difference import Diff
from .projections.preview import Preview
from .projections.statistics import Stats
from .projections.story import Passage
from .projections.why import Why
from .wiring import open, verify_file

if TYPE_CHECKING:
    from .tournament import Tournament

__all__ = [
    "Checkpoint",
    "Damaged",
    "Diff",
    "Entry",
    "Game",
    "GameSummary",
    "Ledger",
    "NotFound",
    "Passage",
    "Preview",
    "Refused",
    "Seat",
    "Stats",
    "TakebackError",
    "Tournament",
    "Unavailable",
    "Verification",
    "Why",
    "open",
    "verify_file",
]


def __getattr__(name: str) -> object:
    if name != "Tournament":
        raise AttributeError(f"module 'takeback' has no attribute {name!r}")
    from .tournament import Tournament  # late, since most commands need no tournament

    return Tournament
