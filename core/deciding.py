"""The one path from an action to an entry. Appending, previewing and verifying all take it."""

from datetime import datetime
from typing import Any, NamedTuple

import msgspec

from .actions import LogAction
from .dice import Dice, Source
from .entries import AnyEntry, Entry, Links, Step
from .errors import Refused, invalid
from .fields import MAX_ENTRY_BYTES
from .parsing import Request, in_batch
from .ruleset import AnyRuleSet
from .status import Status
from .steps import Sitting
from .takebacks import Past, move


class Head(NamedTuple):
    """The end of a log."""

    links: Links
    hash: str
    status: Status


class Envelope(NamedTuple):
    """What comes with an action and is no part of it."""

    time: datetime
    author: str | None = None
    key: str | None = None


class Decided(NamedTuple):
    entry: AnyEntry
    chance: bool = False  # a preview stopped at a draw, so the entry is unfinished


def decide(
    rules: AnyRuleSet, past: Past, head: Head, request: Request, envelope: Envelope, source: Source
) -> Decided:
    """The entry that would follow `head`, or a refusal."""
    if isinstance(request.action, LogAction):
        event, top, redo = move(request.action, head.links, past)
        step = Step(
            origin=head.links.seq + 1, action=request.sent, author=envelope.author, events=(0, 1)
        )
        links = {"base": top, "undo": top, "redo": redo, "depth": past.links(top).depth}
        return Decided(next_entry(rules, head, envelope, steps=[step], events=[event], **links))

    seq, table = head.links.seq + 1, past.table(head.links.undo)
    dice = Dice(
        source,
        secret=head.status.secret_hash,
        policy=head.status.dice,
        after_undo=head.status.dice_after_undo,
        seq=seq,
        counters=table.counters,
    )
    sitting = Sitting(rules, table, dice)
    _play(sitting, request, seq, envelope.author)
    entry = next_entry(
        rules,
        head,
        envelope,
        base=head.links.undo,
        undo=seq,
        redo=0,
        depth=head.links.depth + 1,
        sent=request.sent if request.parts else None,
        steps=sitting.steps,
        events=sitting.events,
        counters=dice.moved or None,
    )
    return Decided(entry, sitting.chance)


def _play(sitting: Sitting, request: Request, seq: int, author: str | None) -> None:
    if not request.parts:
        sitting.play(request, seq, author)
    for number, part in enumerate(request.parts, 1):
        try:
            sitting.play(part, f"{seq}.{number}", author)
        except Refused as refusal:
            raise in_batch(refusal, number) from None
        if sitting.chance:
            return


def next_entry(rules: AnyRuleSet, head: Head, envelope: Envelope, **fields: Any) -> AnyEntry:
    fields.setdefault("control", head.links.control)
    return Entry(
        seq=head.links.seq + 1,
        prev=head.hash,
        time=envelope.time,
        author=envelope.author,
        key=envelope.key,
        version=rules.version,
        **fields,
    )


def seal(rules: AnyRuleSet, entry: AnyEntry) -> tuple[bytes, AnyEntry]:
    """The bytes to store, and the entry as it will be read back.

    Constructors do not validate, so this is where a bad event fails: before it is in a log.
    """
    stored = msgspec.json.encode(entry)
    if len(stored) > MAX_ENTRY_BYTES:
        raise invalid("An entry is at most 900 KiB, and this would be more; send it in parts.")
    return stored, rules.entry_decoder.decode(stored)
