"""The trainer's speed beside that of another commit, in alternation.

    python benchmarks/kernel.py CORPUS --against CHECKOUT [--only TEXT...] [--repeats 3]

Each side has a process of its own. Times are the best of the repeats, by the trainer's own clock. The note
gives the whole call, with the setting up of the tables, and each side's last loss.
"""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import fields
from functools import cache
from pathlib import Path

from common import Row, main, timed

MORE_CASES = {
    "dim 64, 1 thread": {"dim": 64, "threads": 1},
    "8 workers": {"threads": 8},
    "dim 200, window 3, on 2 million words": {
        "dim": 200,
        "window": 3,
        "negative": 3,
        "sample": 1e-4,
        "epochs": 5,
        "words": 2_000_000,
    },
    "dim 48, 1 thread, on 200,000 words": {"dim": 48, "threads": 1, "epochs": 20, "words": 200_000},
}


def serve():
    """Trains for each line of input. It uses only names that the other commit has too."""
    from w2vgui import read_corpus
    from w2vgui.core.train_settings import TrainSettings
    from w2vgui.training.compiling import compile_trainer
    from w2vgui.training.defaults import choose_settings
    from w2vgui.training.trainer import train_to_end

    compile_trainer()
    read, known = cache(read_corpus), {field.name for field in fields(TrainSettings)}
    for line in sys.stdin:
        path, choices = json.loads(line)
        tokens = read(path).tokens
        settings = choose_settings(tokens, **{name: choices[name] for name in known & set(choices)})
        whole, snapshot = timed(train_to_end, tokens, settings)
        print(json.dumps([snapshot.status.seconds, whole, snapshot.curve.loss[-10:].mean()]), flush=True)


def start_side(checkout):
    environment = os.environ | {"PYTHONPATH": str(checkout.resolve())}
    command = [sys.executable, __file__, "--serve"]
    return subprocess.Popen(
        command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )


def ask(side, path, choices):
    print(json.dumps([str(path), choices]), file=side.stdin, flush=True)
    return json.loads(side.stdout.readline())


def write_start(corpus, words, path):
    with corpus.open("rb") as source, path.open("wb") as start:
        while words > 0 and (line := source.readline()):
            start.write(line)
            words -= len(line.split())
    return path


def rows(args):
    from training import CASES, RAW, STANDARD

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        sides = [stack.enter_context(start_side(path)) for path in (Path(__file__).parents[1], args.against)]
        for name, changes in (CASES | MORE_CASES).items():
            if any(text in name for text in args.only):
                choices = STANDARD | RAW | {"epochs": 1} | changes
                words = choices.pop("words", None)
                path = write_start(args.corpus, words, folder / f"{words}.txt") if words else args.corpus
                runs = [[ask(side, path, choices) for side in sides] for _ in range(args.repeats)]
                ours, theirs = map(min, zip(*runs, strict=True))
                note = f"{theirs[0] / ours[0]:.2f}×; whole call {theirs[1] / ours[1]:.2f}×"
                note += f"; loss {ours[2]:.3f} against {theirs[2]:.3f}"
                yield Row(name, ours[0], "s", theirs[0], args.against.name, note)


def configure(parser):
    parser.add_argument("--against", type=Path, required=True, help="a checkout of the other commit")
    parser.add_argument("--only", nargs="+", default=[""], help="run the cases whose names hold these texts")
    parser.add_argument("--repeats", type=int, default=3)


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["--serve"] else main(rows, configure)
