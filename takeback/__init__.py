"""An event-sourced rules service for tabletop games. docs/api.md describes these names."""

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
    "Unavailable",
    "Verification",
    "Why",
    "open",
    "verify_file",
]
