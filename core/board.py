"""What a rule set wants shown. A terminal or a page draws it without knowing the game."""

from msgspec import Struct


class Fact(Struct, frozen=True):
    label: str
    value: str


class Chip(Struct, frozen=True):
    """A condition that is not absent, and the state of its lifecycle."""

    condition: str
    state: str


class Panel(Struct, frozen=True, kw_only=True):
    """One character. Facts with the same label line up in a column."""

    id: str
    name: str
    kind: str
    health: tuple[int, int] | None  # now, and at most
    out: str | None  # why it takes no part, such as "defeated"
    chips: list[Chip]
    facts: list[Fact]


class Board(Struct, frozen=True, kw_only=True):
    facts: list[Fact]
    panels: list[Panel]
