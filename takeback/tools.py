"""What a ledger needs from outside its store. `wiring` supplies it."""

import os
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from .core.checkpoints import Signer
from .store import Store

FilePath = str | os.PathLike[str]


class Tools(NamedTuple):
    scratch: Callable[[], Store]  # an empty private store, for work that is all or nothing
    signer: Callable[[], Signer]
    read_lines: Callable[[FilePath], Iterator[str]]
    write_file: Callable[[FilePath, Iterable[bytes]], None]  # all of it, or nothing


def unwatched(stage: str, done: int, total: int | None) -> None:
    """The progress of work that nobody watches."""
