"""The `eventsourcing` library at its best, storing and folding the events that Takeback decided."""

from datetime import datetime
from pathlib import Path
from typing import Any, TypedDict
from uuid import UUID

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate
from eventsourcing.persistence import Transcoder

from takeback.core import Event, RuleSet

SNAPSHOT_EVERY = 100  # actions


class Played(Aggregate):
    def __init__(self, table: Any) -> None:
        self.table = table

    class Happened(Aggregate.Event):
        fact: Event

        def apply(self, aggregate: "Played") -> None:
            self.fact.apply(aggregate.table)


class Msgspec(Transcoder):
    """It decodes straight into the typed events and tables."""

    def __init__(self, rules: RuleSet[Any]) -> None:
        (events,) = rules.entry_decoder.type.__args__
        own = {"table": rules.table, "_created_on": datetime, "_modified_on": datetime}
        fields = {"timestamp": datetime, "fact": events, "table": rules.table, "topic": str}
        fields |= {"originator_topic": str, "state": TypedDict("Own", own, total=False)}
        self._encoder = msgspec.json.Encoder()
        self._decoder = msgspec.json.Decoder(TypedDict("Stored", fields, total=False))

    def encode(self, obj: Any) -> bytes:
        return self._encoder.encode(obj)

    def decode(self, data: bytes) -> Any:
        return self._decoder.decode(data)


class Peer(Application[UUID]):
    """SQLite's default is synchronous=FULL, and the library turns WAL on."""

    def __init__(self, path: Path, rules: RuleSet[Any], snapshots: bool = True) -> None:
        self._rules = rules
        super().__init__(
            {
                "PERSISTENCE_MODULE": "eventsourcing.sqlite",
                "SQLITE_DBNAME": str(path),
                "SQLITE_LOCK_TIMEOUT": "60",
                "AGGREGATE_CACHE_MAXSIZE": "1000",
                "AGGREGATE_CACHE_FASTFORWARD": "n",
                "DEEPCOPY_FROM_AGGREGATE_CACHE": "n",
                "IS_SNAPSHOTTING_ENABLED": "y" if snapshots else "n",
            }
        )
        with self.factory.datastore.transaction(commit=False) as cursor:
            cursor.execute("PRAGMA synchronous")
            assert cursor.fetchone()[0] == 2, "the peer must be as durable as Takeback"

    def construct_transcoder(self) -> Transcoder:
        return Msgspec(self._rules)

    def start(self, table: Any) -> UUID:
        game = Played(table)
        self.save(game)
        return game.id

    def act(self, id: UUID, number: int, events: list[Event]) -> int:
        """Store one action's events. Returns the version that they lead to."""
        game = self.repository.get(id)
        for event in events:
            game.trigger_event(Played.Happened, fact=event)
        self.save(game)
        if number % SNAPSHOT_EVERY == 0:
            self.take_snapshot(id)
        return game.version
