"""Every feature on a page, a novel, a corpus and ten times it; then each topic's own figures on the corpus.

    python benchmarks/all.py CORPUS [--novel FILE] [--sizes SIZE...] [--topics TOPIC...]

Each table comes from a process of its own. With no display, the window is drawn off screen.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from common import write_copies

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


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    add = parser.add_argument
    add("corpus", type=Path, help="a plain text file")
    add("--novel", type=Path, help="default: as much of the start of the corpus")
    add("--sizes", nargs="*", choices=SIZES, default=SIZES, help="for the table of features")
    add("--topics", nargs="*", choices=TOPICS, default=TOPICS)
    add("--quick", action="store_true", help="at ten times the corpus, leave out peers and experiments")
    args = parser.parse_args()
    if display_problem():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    passed = []
    for size in args.sizes:
        with tempfile.TemporaryDirectory() as folder:
            flags = ["--quick"] if args.quick and size == "tenfold" else []
            passed.append(run("features", text_of(size, args, Path(folder)), *flags))
    passed += [run(topic, args.corpus) for topic in args.topics]
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
