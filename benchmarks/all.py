"""Every feature on a page, a novel, a corpus and ten times it; then each topic's own figures on the corpus.

    python benchmarks/all.py CORPUS [--novel FILE] [--sizes SIZE...] [--topics TOPIC...] [--rows FILE]

Each table comes from a process of its own. With no display, the window is drawn off screen. The features'
times are added to the rows file as they come, and one table of all that it holds is printed at the end.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from common import Line, duration, print_table, write_copies

from w2vgui.qt.display import display_problem

HERE = Path(__file__).parent
SIZES = ("page", "novel", "corpus", "tenfold")
TOPICS = (
    "scale",
    "reading",
    "formats",
    "vectors",
    "evaluation",
    "evidence",
    "experiments",
    "map",
    "window",
    "training",
)
PAGE_BYTES, NOVEL_BYTES = 4_000, 1_200_000


def text_of(size: str, args: argparse.Namespace, folder: Path) -> Path:
    if size == "corpus":
        return args.corpus
    if size == "novel" and args.novel:
        return args.novel
    path = folder / f"{size}.txt"
    if size == "tenfold":
        return write_copies(args.corpus, 10, path)
    with args.corpus.open("rb") as file:
        path.write_bytes(file.read(PAGE_BYTES if size == "page" else NOVEL_BYTES).rpartition(b" ")[0])
    return path


def run(topic: str, *arguments: object) -> bool:
    print(f"\n### {topic.capitalize()}\n", flush=True)
    return subprocess.call([sys.executable, HERE / f"{topic}.py", *map(str, arguments)]) == 0


def summarise(path: Path) -> None:
    """A later row replaces an earlier one of the same feature and size."""
    features: dict[str, dict[str, dict]] = {}
    for row in map(json.loads, path.read_text().splitlines()):
        features.setdefault(row["feature"], {})[row["size"]] = row

    def cell(row: dict) -> str:
        return row["problem"] or " / ".join(duration(row[way]) for way in ("window", "command", "python"))

    def line(name: str, rows: dict[str, dict]) -> Line:
        stall = max(row["stall"] or 0 for row in rows.values())
        return Line([name, *(cell(rows[size]) if size in rows else "" for size in SIZES), duration(stall)])

    print("\n### All sizes\n\nIn the window / by command / from Python.\n")
    titles = ["Feature", *map(str.capitalize, SIZES), "Longest stall"]
    print_table((line(*feature) for feature in features.items()), titles)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    add = parser.add_argument
    add("corpus", type=Path, help="a plain text file")
    add("--novel", type=Path, help="default: as much of the start of the corpus")
    add("--sizes", nargs="*", choices=SIZES, default=SIZES, help="for the table of features")
    add("--topics", nargs="*", choices=TOPICS, default=TOPICS)
    add("--rows", type=Path, help="keeps the features' times, as JSON lines")
    args = parser.parse_args()
    if display_problem():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    passed = []
    with tempfile.TemporaryDirectory() as folder:
        rows = args.rows or Path(folder, "rows.jsonl")
        for size in args.sizes:
            passed.append(run("features", text_of(size, args, Path(folder)), "--size", size, "--rows", rows))
        if rows.exists():
            summarise(rows)
    passed += [run(topic, args.corpus) for topic in args.topics]
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
