"""The one place that picks a store."""

import os
from pathlib import Path

from .adapters.memory import MemoryStore
from .adapters.sqlite import SqliteStore
from .core.errors import Unavailable, quote
from .ledger import Ledger
from .store import Store


def open(store: str | os.PathLike[str] | None = None) -> Ledger:
    """Open a SQLite file, or ":memory:". The default is a file in the user's data folder."""
    return Ledger(_pick(store), SqliteStore.temporary)


def data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("takeback", appauthor=False)


def _pick(store: str | os.PathLike[str] | None) -> Store:
    if store is None:
        return SqliteStore.open(data_folder() / "takeback.db", make_folder=True)
    place = os.fspath(store)
    if place == ":memory:":
        return MemoryStore()
    if "://" in place or not place:
        # A URL may hold a password, so only its scheme is shown.
        shown = place.partition("://")[0] + "://" if place else place
        raise Unavailable(f"{quote(shown)} is no store; give the path of a file, or :memory:.")
    return SqliteStore.open(Path(place))
