"""What compiling adds to the first run of a command, beside another commit, in alternation.

    python benchmarks/first_start.py TEXT --against CHECKOUT [--only TEXT...] [--repeats 3]

A figure is the time of a run with an empty cache less that of the next run, each the best of the repeats.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from common import Row, main, timed

OURS = Path(__file__).parent.parent
SET_UP = "from w2vgui.api.compiling import compile_ahead; compile_ahead()"


def run(checkout, arguments, folder, **variables):
    environment = os.environ | {"PYTHONPATH": str(checkout.resolve()), **variables}
    subprocess.run([sys.executable, *arguments], env=environment, cwd=folder, check=True, capture_output=True)


def first_and_later(checkout, arguments):
    if "--blend=1" in arguments and not (checkout / "w2vgui/training/blend.py").exists():
        arguments = arguments[:-1]  # it trains one run anyway
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(2):
            seconds.append(timed(run, checkout, arguments, folder, NUMBA_CACHE_DIR=folder)[0])
            for output in Path(folder).glob("out.*"):
                output.unlink()
    return seconds


def rows(args):
    with tempfile.TemporaryDirectory() as folder:
        train, model = ["-m", "w2vgui", "train", args.corpus.resolve(), "-o"], Path(folder, "model.w2v")
        jobs = {
            "train --blend 1": [*train, "out.w2v", "--blend=1"],
            "train with no flags": [*train, "out.w2v"],
            "map": ["-m", "w2vgui", "map", model, "-o", "out.png"],
            "set-up": ["-c", SET_UP],
        }
        for job, arguments in jobs.items():
            if args.only and not any(text in job for text in args.only):
                continue
            if job == "set-up" and not (args.against / "w2vgui/api/compiling.py").exists():
                continue
            if job == "map":  # both sides can open the older one's model
                run(args.against, [*train, model], folder)
            times = [
                [*first_and_later(OURS, arguments), *first_and_later(args.against, arguments)]
                for _ in range(args.repeats)
            ]
            first, later, their_first, their_later = map(min, zip(*times, strict=True))
            note = (
                f"first {first:.1f} s against {their_first:.1f}, later {later:.2f} against {their_later:.2f}"
            )
            yield Row(job, first - later, "s", their_first - their_later, args.against.name, note)


def configure(parser):
    parser.add_argument("--against", type=Path, required=True, help="a checkout of another commit")
    parser.add_argument("--only", nargs="*", help="the jobs whose names hold one of these")
    parser.add_argument("--repeats", type=int, default=3)


if __name__ == "__main__":
    main(rows, configure)
