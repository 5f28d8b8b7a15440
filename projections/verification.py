"""Verifying a game: its chain, and that each entry follows from its action under the rules."""

from collections.abc import Callable

import msgspec
from msgspec import Struct

from ..core.deciding import Envelope, Head, decide
from ..core.dice import ChanceReached, Source
from ..core.entries import AnyEntry
from ..core.errors import Damaged, Refused
from ..core.parsing import parse
from ..core.ruleset import AnyRuleSet
from . import log
from .chain import check_chain
from .history import History
from .status import status


class Check(Struct, frozen=True):
    ok: bool | None  # None if it could not be made
    message: str
    entry: int | None = None  # the first that fails


class Verification(Struct, frozen=True, kw_only=True):
    ok: bool
    first_bad: int | None
    chain: Check
    rules: Check
    notices: list[str]


def verify(source: log.Source, rule_set: Callable[[str], AnyRuleSet]) -> Verification:
    """`source` has an empty cache, so that no stored snapshot is trusted."""
    found = check_chain(log.scan(source))
    notices: list[str] = []
    if found.damage:
        chain = _failed(found.damage)
        rules = Check(None, "Not checked, since the chain is broken.")
    else:
        chain = Check(True, f"Each of the {found.length:,} entries follows the one before.")
        try:
            rules = _check_rules(log.Rows(source), found.length, rule_set, notices)
        except Damaged as damage:
            rules = _failed(damage)
    failed = [check for check in (chain, rules) if check.ok is False]
    first_bad = min((check.entry for check in failed if check.entry is not None), default=None)
    return Verification(
        ok=not failed, first_bad=first_bad, chain=chain, rules=rules, notices=notices
    )


def _failed(damage: Damaged) -> Check:
    return Check(False, f"Entry {damage.seq} {damage.reason}.", damage.seq)


def _check_rules(
    rows: log.Rows, length: int, rule_set: Callable[[str], AnyRuleSet], notices: list[str]
) -> Check:
    now = status(rows, 0)
    rules = rule_set(now.rules)
    history = History(rules, rules.read_options(now.options), rows)
    head = Head(history.links(0), rows[0].hash, now)
    for seq in range(1, length):
        entry = history.entry(seq)
        _decide_again(history, head, entry)
        history.advance(entry, history.folded(entry))
        head = Head(history.links(seq), rows[seq].hash, now)
    return Check(True, f"Each entry's events follow from its action under {rules.title}.")


def _decide_again(history: History, head: Head, entry: AnyEntry) -> None:
    envelope = Envelope(entry.time, entry.author, entry.key)
    try:
        request = parse(history.rules, history.options, entry.action)
        again = decide(history.rules, history, head, request, envelope, _recorded(entry)).entry
    except Refused as refusal:
        raise Damaged(entry.seq, f"holds an action that the rules refuse: {refusal}") from None
    if msgspec.json.encode(again) != msgspec.json.encode(entry):
        raise Damaged(entry.seq, "does not follow from its action under the rules")


def _recorded(entry: AnyEntry) -> Source:
    values = {
        (draw.stream, draw.counter, draw.bound): draw.value
        for step in entry.steps
        for draw in step.draws
    }

    def source(stream: str, counter: int, bound: int) -> int:
        value = values.get((stream, counter, bound))
        if value is None or not 0 <= value < bound:
            raise ChanceReached
        return value

    return source
