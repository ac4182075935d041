"""Times each phase of each worker on one core, and predicts the speed with a core for every worker.

    python benchmarks/scaling.py CORPUS [--workers 4 8 16] [--rounds 20]

Each phase waits for its slowest worker, so a round's critical path is the sum of those times, plus Python's
share between steps. The prediction leaves out what one core can't show: rows that travel between the cores'
caches, the limit of the memory bus, and cores of unequal speed. So a real machine will fall short of it.
"""

import numpy as np
from common import Row, main, timed

from w2vgui import read_corpus
from w2vgui.training.defaults import choose_settings
from w2vgui.training.engine import Engine
from w2vgui.training.kernel.memory import Task
from w2vgui.training.kernel.rounds import PHASES, SLEEP, work
from w2vgui.training.tables import Tables
from w2vgui.training.text import prepare_text

PHASE_NAMES = ("plan", "compare", "train", "merge")
TITLES = ("Workers", "Predicted speed-up over one", "", "", "Each phase's mean and slowest worker, in µs")


def time_phases(engine, rounds):
    """Seconds by [round, phase, worker], and those of a call that does nothing."""
    buffers, workers, contested, finished = engine._memory
    task = Task(engine.text, engine._words, engine.config, engine.schedule)

    def run(first, end, worker):
        buffers.claimed[:, 0], finished[0] = 1, len(workers) - 1  # as if the others had done their parts
        buffers.claimed[worker, 0] = 0
        turns = first, 0, end - first
        return timed(work, task, workers, contested, finished.ctypes.data, turns, worker, SLEEP)[0]

    call = np.median([run(0, 0, 0) for _ in range(20)])
    seconds = [[run(turn, turn + 1, i) for i in range(len(workers))] for turn in range(rounds * PHASES)]
    return np.maximum(np.reshape(seconds, (rounds, PHASES, -1)) - call, 0), call


def rows(args):
    from training import RAW, STANDARD

    tokens, alone = read_corpus(args.corpus).tokens, None
    for workers in (1, *args.workers):
        settings = choose_settings(tokens, **STANDARD | RAW | {"epochs": 5, "threads": workers})
        text = prepare_text(tokens, settings.min_count)
        engine = Engine(text, Tables(text.vocabulary, settings, None), settings)
        schedule = engine.schedule
        rounds = min(schedule.rounds, args.rounds * (20 if workers == 1 else 1))  # a lone worker's are short
        seconds, call = time_phases(engine, rounds)
        mean, slowest = np.median(seconds.mean(axis=2), axis=0), np.median(seconds.max(axis=2), axis=0)
        total = slowest.sum() * schedule.rounds + workers * call * schedule.steps
        alone = alone or total
        phases = zip(PHASE_NAMES, mean * 1e6, slowest * 1e6, strict=True)
        note = "; ".join(f"{name} {usual:.0f}, {most:.0f}" for name, usual, most in phases)
        yield Row(str(workers), alone / total, "×", note=note)


def configure(parser):
    parser.add_argument("--workers", type=int, nargs="+", default=[2, 4, 8, 16])
    parser.add_argument("--rounds", type=int, default=20)


if __name__ == "__main__":
    main(rows, configure, TITLES)
