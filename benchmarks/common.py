"""What every benchmark shares: its arguments, its clock and its table."""

import argparse
import os
import platform
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Row:
    """One figure, beside the peer's where another tool does the same job."""

    job: str
    ours: float
    unit: str = "s"
    peer: float | None = None
    peer_name: str = ""
    note: str = ""

    def cells(self) -> list[str]:
        peer = "" if self.peer is None else f"{self.peer_name} {_figure(self.peer)} {self.unit}"
        is_race = self.peer is not None and self.unit in ("s", "ms")
        ratio = f"{self.peer / self.ours:.1f}×" if is_race else ""
        return [self.job, f"{_figure(self.ours)} {self.unit}".strip(), peer.strip(), ratio, self.note]


def _figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def timed(work: Callable, *args, **options) -> tuple[float, object]:
    """The seconds that a call takes, and its result."""
    start = time.perf_counter()
    result = work(*args, **options)
    return time.perf_counter() - start, result


def hardware() -> str:
    from llvmlite.binding import get_host_cpu_name

    return f"{get_host_cpu_name()}, {os.cpu_count()} cores, {platform.system()}"


def print_table(rows: Iterable[Row]) -> None:
    """As Markdown, each row as soon as it is measured."""
    print("| Job | w2vgui | Peer | Speed-up | Note |\n|---|---|---|---|---|")
    for row in rows:
        print("| " + " | ".join(row.cells()) + " |", flush=True)


def main(rows: Callable[[argparse.Namespace], Iterable[Row]], configure: Callable | None = None) -> None:
    """Runs `rows(args)`. `args.corpus` is a plain text file; `configure(parser)` may add optional flags."""
    parser = argparse.ArgumentParser()
    parser.add_argument("corpus", type=Path, help="a plain text file")
    if configure:
        configure(parser)
    args = parser.parse_args()
    print(f"{args.corpus.name} on {hardware()}\n")
    print_table(rows(args))
