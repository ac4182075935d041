"""Feeds the kernel: its tables of chances, its working memory and its threads."""

import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.core.train_settings import TrainSettings
from w2vgui.training.defaults import available_cores
from w2vgui.training.kernel.memory import TALLY, Schedule, Task, Text, Words, allocate
from w2vgui.training.kernel.rng import alias_table, as_threshold
from w2vgui.training.kernel.rounds import PHASES, SLEEP, work
from w2vgui.training.sampling import keep_chances, noise_chances
from w2vgui.training.schedule import fit_config, fit_schedule, nearness, pairs_per_input
from w2vgui.training.tables import Tables
from w2vgui.training.text import TrainingText, hold_out

_STIFFNESS = 0.8  # roughly the loss's curvature for one pair, found by trial


class Engine:
    def __init__(self, text: TrainingText, tables: Tables, settings: TrainSettings) -> None:
        self._tables = tables  # the kernel holds only their address
        self.text, self.held_out = hold_out(text.tokens, settings.held_out)
        keep = keep_chances(text.counts, settings.sample)
        noise = noise_chances(text.counts, settings)
        kept = keep * text.counts / max(text.counts.sum() + text.left_out.counts.sum(), 1)
        self.config = fit_config(tables.rows, kept, noise, settings)
        bag_size = float(tables.bag_sizes @ kept / kept.sum())
        self.schedule = fit_schedule(len(self.text.ids), kept, bag_size, self.config, settings)
        uses = kept * self.schedule.longest_piece * self.schedule.bundle
        pull = pairs_per_input(settings) * _STIFFNESS * settings.lr
        heat = self._touches(tables, uses, noise) * np.float32(pull)
        thinned = keep[: np.flatnonzero(keep < 1).max(initial=-1) + 1]  # few, and so they stay in the cache
        chances = as_threshold(np.append(thinned, 1)), alias_table(noise)
        self._words = Words(*chances, tables.bag_starts, tables.bags, heat, nearness(self.config))
        self._memory = allocate(tables.rows, self.config, self.schedule, int(tables.bag_sizes.max()))
        self._helpers = min(settings.threads, available_cores()) - 1
        self._pool = ThreadPoolExecutor(max(self._helpers, 1), "trainer")

    def close(self) -> None:
        self._pool.shutdown()

    def train(self, step: int) -> Floats:
        """Returns the sums of the true and the noise loss over a sample of pairs, and the sample's size."""
        first, end = (self.schedule.rounds * i // self.schedule.steps for i in (step, step + 1))
        return self._run(self.text, self.schedule, first, end)

    def measure(self, text: Text, words: int) -> Floats:
        """The same for about `words` words of `text`, with no training and the same draws every time."""
        schedule, piece = self.schedule, self.schedule.longest_piece - 2
        if text is not self.text:
            pieces = math.ceil(len(text.ids) / piece)
            schedule = schedule._replace(pieces=pieces, stride=1)
        jobs = min(schedule.pieces, math.ceil(words / piece))
        bundle = min(schedule.bundle, math.ceil(jobs / schedule.workers))
        schedule = schedule._replace(seed=0, bundle=bundle, jobs=jobs, lr=0.0, measured=1.0)
        return self._run(text, schedule, 0, math.ceil(jobs / (schedule.workers * bundle)))

    def _run(self, text: Text, schedule: Schedule, first: int, end: int) -> Floats:
        buffers, finished = self._memory.buffers, self._memory.finished
        tally, task = buffers.tally[:, : len(TALLY)], Task(text, self._words, self.config, schedule)
        tally[:], done = 0, int(finished[0]) // schedule.workers
        turns = first * PHASES, done, done + (end - first) * PHASES

        def take_part(thread: int) -> None:
            _, workers, contested, finished = self._memory  # which a late thread thus keeps alive
            favourite = thread * (schedule.workers // (self._helpers + 1))
            work(task, workers, contested, finished.ctypes.data, turns, favourite, SLEEP)

        for helper in range(self._helpers):  # nobody waits for one that comes late and finds its turns taken
            self._pool.submit(take_part, helper + 1)
        take_part(0)
        return tally.sum(axis=0)

    def _touches(self, tables: Tables, uses: Floats, noise: Floats) -> Floats:
        """`uses` is how often each word is expected in a bundle."""
        config, size = self.config, len(uses)
        if config.averages_context:  # a word that fills its own windows gets the change several times over
            uses = uses * (1 + (config.window + 1) ** 2 * uses / uses.sum())
        heat = np.ones(len(tables.rows), np.float32)  # a row that a worker touches is used at least once
        if config.has_subwords:
            heat += np.bincount(tables.bags, np.repeat(uses, np.diff(tables.bag_starts)), len(heat))
        heat[config.first_input :: 2][:size] += uses
        heat[config.first_output :: 2][:size] += (uses + noise * uses.sum()) / 2
        return heat
