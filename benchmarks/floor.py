"""The floor: bare sqlite3, msgspec and SHA-256 on the bytes that Takeback stores."""

import hashlib
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from takeback.core import RuleSet


class Floor:
    def __init__(self, path: Path, rules: RuleSet[Any]) -> None:
        self._rules = rules
        self.db = sqlite3.connect(path)
        self.db.executescript(
            """PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
            CREATE TABLE entries (log, seq, hash, data, PRIMARY KEY (log, seq))"""
        )

    def commit(self, entries: Sequence[tuple[int, int, Any]]) -> None:
        encoded = ((log, seq, msgspec.json.encode(entry)) for log, seq, entry in entries)
        rows = ((log, seq, hashlib.sha256(data).hexdigest(), data) for log, seq, data in encoded)
        with self.db:
            self.db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?)", rows)

    def fold(self, table: Any, first: int, last: int) -> Any:
        query = "SELECT hash, data FROM entries WHERE log = 0 AND seq BETWEEN ? AND ? ORDER BY seq"
        decode = self._rules.facts_decoder.decode
        for hash, data in self.db.execute(query, (first, last)):
            assert hashlib.sha256(data).hexdigest() == hash
            for event in decode(data).events:
                event.apply(table)
        return table
