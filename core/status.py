"""What holds for a game whatever is undone. Control entries set it, starting with entry 0."""

from msgspec import Struct

from .dice import AfterUndo, DicePolicy
from .events import Event, Names
from .fields import JsonObject


class Status(Struct, frozen=True, kw_only=True):
    id: str
    name: str | None
    rules: str
    options: JsonObject
    dice: DicePolicy
    dice_after_undo: AfterUndo
    seeded: bool
    secret_hash: str


class GameCreated(Event, frozen=True, kw_only=True, tag="game_created"):
    id: str
    name: str | None
    rules: str
    options: JsonObject  # with every default filled in, so that a new default changes no old game
    dice: DicePolicy
    dice_after_undo: AfterUndo
    seeded: bool
    secret_hash: str

    def status(self) -> Status:
        shared = (field for field in self.__struct_fields__ if field in Status.__struct_fields__)
        return Status(**{field: getattr(self, field) for field in shared})

    def sentence(self, name: Names) -> str:
        return f"A game of {self.rules} is created"
