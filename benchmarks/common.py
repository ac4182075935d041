"""What every benchmark shares: its arguments, its clock and its table."""

import argparse
import os
import platform
import shutil
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

TITLES = ("Job", "w2vgui", "Peer", "Speed-up", "Note")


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
        peer = "" if self.peer is None else f"{self.peer_name} {figure(self.peer)} {self.unit}"
        is_race = self.peer is not None and self.unit in ("s", "ms")
        ratio = f"{self.peer / self.ours:.1f}×" if is_race else ""
        return [self.job, f"{figure(self.ours)} {self.unit}".strip(), peer.strip(), ratio, self.note]


@dataclass(frozen=True)
class Line:
    texts: list[str]

    def cells(self) -> list[str]:
        return self.texts


def duration(seconds: float | None) -> str:
    if not seconds:
        return "–"
    value, unit = (seconds, "s") if seconds >= 0.9995 else (1000 * seconds, "ms")
    return f"{value:.{int(value < 10)}f} {unit}"


def figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def timed(work: Callable, *args, **options) -> tuple[float, object]:
    """The seconds that a call takes, and its result."""
    start = time.perf_counter()
    result = work(*args, **options)
    return time.perf_counter() - start, result


def write_copies(text: Path, copies: int, path: Path) -> Path:
    with path.open("wb") as file:
        for _ in range(copies):
            with text.open("rb") as original:
                shutil.copyfileobj(original, file)
    return path


def flags_for(settings: dict[str, object]) -> list[str]:
    return [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]


def hardware() -> str:
    from llvmlite.binding import get_host_cpu_name

    return f"{get_host_cpu_name()}, {os.cpu_count()} cores, {platform.system()}"


def print_table(rows: Iterable[Row], titles: Sequence[str] = TITLES) -> None:
    """As Markdown, each row as soon as it is measured."""
    print("| " + " | ".join(titles) + " |\n" + "|---" * len(titles) + "|")
    for row in rows:
        print("| " + " | ".join(row.cells()) + " |", flush=True)


def main(
    rows: Callable[[argparse.Namespace], Iterable[Row]],
    configure: Callable | None = None,
    titles: Sequence[str] = TITLES,
) -> None:
    """Runs `rows(args)`. `args.corpus` is a plain text file; `configure(parser)` may add optional flags."""
    parser = argparse.ArgumentParser()
    parser.add_argument("corpus", type=Path, help="a plain text file")
    if configure:
        configure(parser)
    args = parser.parse_args()
    print(f"{args.corpus.name} on {hardware()}\n")
    print_table(rows(args), titles)
