"""An event-sourced rules service for tabletop games. docs/api.md describes these names."""

from .core.entries import Entry
from .core.errors import Damaged, NotFound, Refused, TakebackError, Unavailable
from .game import Game, Preview
from .ledger import GameSummary, Ledger
from .projections.story import Passage
from .projections.verification import Verification
from .wiring import open

__all__ = [
    "Damaged",
    "Entry",
    "Game",
    "GameSummary",
    "Ledger",
    "NotFound",
    "Passage",
    "Preview",
    "Refused",
    "TakebackError",
    "Unavailable",
    "Verification",
    "open",
]
