"""Timing, and printing the results as Markdown."""

import gc
import statistics
import time
from collections.abc import Callable, Iterable, Sequence

ROUNDS = 5


def seconds(work: Callable[[], object]) -> float:
    gc.collect()
    gc.freeze()  # no side pays for scanning the benchmark's own data
    began = time.perf_counter()
    work()
    took = time.perf_counter() - began
    gc.unfreeze()
    return took


def side_by_side(*sides: Callable[[], float], rounds: int = ROUNDS) -> list[float]:
    """The median of each side's measure. They take turns, so a busy moment hits them all."""
    results = [[side() for side in sides] for _ in range(rounds)]
    return [statistics.median(each) for each in zip(*results, strict=True)]


def table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n{title}\n\n| {' | '.join(headings)} |\n|{' --- |' * len(headings)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
