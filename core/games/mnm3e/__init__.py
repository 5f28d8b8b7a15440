"""Mutants & Masterminds, third edition. The names here, besides `RULES`, are its typed actions."""

from .acting import Act, Check, Move, Stand
from .attacks import Attack
from .characters import AddCharacter, RemoveCharacter
from .corrections import Correct, Corrections
from .effects import Resist
from .effort import Choose, ExtraEffort
from .fields import Reroll, Traits
from .hero_points import AwardHeroPoint, SpendHeroPoint
from .holding import ApplyCondition, RemoveCondition
from .recovery import Recover, Treat
from .resting import PassTime
from .rousing import Rouse
from .ruleset import MutantsAndMasterminds
from .turns import EndRound, EndTurn, StartConflict, StartTurn

RULES = MutantsAndMasterminds()

__all__ = [
    "RULES",
    "Act",
    "AddCharacter",
    "ApplyCondition",
    "Attack",
    "AwardHeroPoint",
    "Check",
    "Choose",
    "Correct",
    "Corrections",
    "EndRound",
    "EndTurn",
    "ExtraEffort",
    "Move",
    "PassTime",
    "Recover",
    "RemoveCharacter",
    "RemoveCondition",
    "Reroll",
    "Resist",
    "Rouse",
    "SpendHeroPoint",
    "Stand",
    "StartConflict",
    "StartTurn",
    "Traits",
    "Treat",
]
