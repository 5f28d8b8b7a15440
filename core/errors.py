"""The errors that callers see, and helpers for wording them."""

from collections.abc import Iterable
from typing import Literal

Code = Literal[
    "invalid", "forbidden", "conflict", "decision_pending", "unknown_character", "not_allowed"
]


class TakebackError(Exception):
    """The base of every error that Takeback raises on purpose."""


class Refused(TakebackError):
    """The request was turned down, and nothing changed."""

    def __init__(self, code: Code, message: str, rule: str | None = None) -> None:
        super().__init__(code, message, rule)
        self.code = code
        self.message = message
        self.rule = rule

    def __str__(self) -> str:
        return f"{self.message} [{self.rule}]" if self.rule else self.message


class NotFound(TakebackError, LookupError):
    """No single game has that id."""


class Unavailable(TakebackError):
    """The store cannot be used. An append may or may not have happened: retry with its key."""


class Damaged(TakebackError):
    """A stored entry is missing, altered or unreadable."""

    def __init__(self, seq: int, reason: str) -> None:
        super().__init__(seq, reason)
        self.seq = seq
        self.reason = reason

    def __str__(self) -> str:
        return f"The log is damaged: entry {self.seq} {self.reason}."


def invalid(message: str, rule: str | None = None) -> Refused:
    return Refused("invalid", message, rule)


def forbidden(message: str, rule: str | None = None) -> Refused:
    return Refused("forbidden", message, rule)


def not_allowed(message: str, rule: str | None = None) -> Refused:
    return Refused("not_allowed", message, rule)


def quote(value: object) -> str:
    """Show somebody's input inside a message, on one line and cut short."""
    if value is None:
        return "null"
    text = str(value).lower() if isinstance(value, bool) else repr(value)
    return text if len(text) <= 70 else f"{text[:67]}..."


def listed(words: Iterable[object], last: str = "and") -> str:
    """Join words as a sentence does: "a, b and c"."""
    *most, final = [str(word) for word in words] or ["nothing"]
    return f"{', '.join(most)} {last} {final}" if most else final


def suggest(word: object, known: Iterable[str]) -> str:
    """The end of a sentence about an unknown word: the nearest known one, or a short list."""
    from difflib import get_close_matches

    by_case = {name.casefold(): name for name in known}
    near = get_close_matches(str(word).casefold()[:200], by_case, n=1)
    if near:
        return f"; did you mean {quote(by_case[near[0]])}?"
    if 0 < len(by_case) <= 25:
        return f"; use {listed(by_case.values(), 'or')}."
    return "."
