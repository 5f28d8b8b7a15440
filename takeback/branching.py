"""New logs that start as a copy of other entries: forks, and imported games."""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from itertools import chain

from .core.control import ControlEvent, GameForked, SecretChanged
from .core.deciding import Envelope, Head, decide_control, seal
from .core.entries import entry_hash
from .core.errors import Refused, Unavailable, invalid
from .core.status import Parent
from .exports import SPOOLED, Receipt, spool_and_verify
from .journal import new_secret, now
from .projections.chain import sound_rows
from .projections.checks import Progress, Verification
from .projections.history import read_links
from .projections.log import Row, Rows, Source
from .projections.status import status
from .registry import rule_set
from .store import Store, StoredLog
from .tools import FilePath, Tools

_ID_LETTERS = "abcdefghjkmnpqrstvwxyz"  # none that is mistaken for a digit, or the other way round
_ID_DIGITS = "23456789"


def unused_id(store: Store) -> str:
    while True:
        rest = (secrets.choice(_ID_LETTERS + _ID_DIGITS) for _ in range(7))
        id = secrets.choice(_ID_LETTERS) + "".join(rest)
        if store.head(id) is None:
            return id


def create(store: Store, id: str, rows: Iterable[Row], records: Mapping[str, bytes]) -> None:
    if not store.create(id, rows, records):
        raise Unavailable(f"Another writer took the id {id} just now; try again.")


def fork(
    source: StoredLog, at: int, name: str | None, seed: int | str | None, author: str | None
) -> str:
    """TB-14. Returns the new game's id."""
    head, id = _head(source, at), unused_id(source.store)
    hash, records = new_secret(seed)
    if hash == head.status.secret_hash:
        raise invalid("A fork needs a seed of its own, or none.", "TB-14")
    forked = GameForked(
        id=id,
        name=name or head.status.name,
        # Before its own first entry, a fork's log is still its parent's.
        parent=Parent(head.status.id, at, head.hash),
        seeded=seed is not None,
        secret_hash=hash,
        rule="TB-14",
    )
    create(
        source.store, id, chain(sound_rows(source, at + 1), _after(head, forked, author)), records
    )
    return id


def import_file(
    store: Store,
    tools: Tools,
    path: FilePath,
    key: str | None,
    receipt: Receipt | None,
    progress: Progress,
) -> str:
    with closing(tools.scratch()) as scratch:
        report = spool_and_verify(tools, scratch, path, key, receipt, progress)
        if not report.ok or report.game is None:
            raise invalid(f"The file does not verify, so nothing is imported: {_fault(report)}")
        source = StoredLog(SPOOLED, scratch, scratch)
        head = _head(source, report.length - 1)
        if not holds(store, report.game, head.links.seq, head.hash):
            rule_set(head.status.rules)  # a game that nobody could open is refused
            rows = _counted(sound_rows(source, report.length), report, progress)
            records: dict[str, bytes] = {}
            if not head.status.closed:  # its secret stayed behind
                hash, records = new_secret()
                rows = chain(
                    rows, _after(head, SecretChanged(secret_hash=hash, rule="TB-15"), None)
                )
            create(store, report.game, rows, records)
        return report.game


def holds(store: Store, id: str, last: int, hash: str) -> bool:
    """Whether the store has these very entries already. A different log under the id is refused."""
    if store.head(id) is None:
        return False
    if [row.hash for row in store.read(id, last, 1)] != [hash]:
        message = f"This store has a different log {id}, which stays as it is; use another store."
        raise Refused("conflict", message)
    return True


def _head(source: Source, at: int) -> Head:
    rows = Rows(source)
    links = read_links(rows, at)
    return Head(links, rows[at].hash, status(rows, links.control))


def _after(head: Head, event: ControlEvent, author: str | None) -> list[Row]:
    rules = rule_set(head.status.rules)
    data, entry = seal(rules, decide_control(rules, head, event, Envelope(now(), author)))
    return [Row(entry.seq, entry_hash(data), data)]


def _counted(rows: Iterable[Row], report: Verification, progress: Progress) -> Iterator[Row]:
    for row in rows:
        progress("Storing", row.seq, report.length)
        yield row


def _fault(report: Verification) -> str:
    checks = (report.chain, report.signature, report.rules, report.dice, report.receipt)
    return next((check.message for check in checks if check.ok is False), "It is no game.")
