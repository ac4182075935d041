"""Feeds the kernel: its tables of chances, its working memory and its threads."""

import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.core.train_settings import TrainSettings
from w2vgui.training import held_out
from w2vgui.training.defaults import available_cores
from w2vgui.training.design import design
from w2vgui.training.kernel.chance import alias_table, as_threshold
from w2vgui.training.kernel.rounds import SLEEP, work
from w2vgui.training.kernel.state import BLOCK, FETCHED_INPUTS, Lanes, Schedule, Text, Words
from w2vgui.training.material import Material
from w2vgui.training.sampling import keep_chances, noise_chances
from w2vgui.training.tables import Tables, aligned_zeros

_STIFFNESS = 0.8  # roughly the loss's curvature for one pair, found by trial
# Numbers between one lane's working memory and the next's. The processor reads well ahead, and would
# keep taking the other core's cache lines.
_GAP = 4096 + 144


class Engine:
    def __init__(self, material: Material, tables: Tables, settings: TrainSettings) -> None:
        self._tables = tables
        self.text, self.held_out = held_out.split(material.tokens, settings.held_out)
        keep = keep_chances(material.counts, settings.sample)
        noise = noise_chances(material.counts, settings)
        kept = keep * material.counts / max(material.counts.sum() + material.left_out.counts.sum(), 1)
        bag_sizes = 1 + np.diff(tables.bag_starts) if settings.subwords else np.ones(len(kept), int)
        self.design = design(len(self.text.ids), kept, noise, float(bag_sizes @ kept / kept.sum()), settings)
        self._recipe = self.design.recipe._replace(
            table=tables.rows.ctypes.data, row_bytes=tables.rows.strides[0]
        )
        uses = kept * self.design.longest_piece * self.design.schedule.bundle
        self._words = Words(
            as_threshold(np.append(keep, 0)),
            alias_table(noise),
            tables.bag_starts,
            tables.bags,
            self._heat(uses, noise),
        )
        self._lanes = self._working_memory(settings.threads, int(bag_sizes.max()))
        self._helpers = min(settings.threads, available_cores()) - 1
        self._pool = ThreadPoolExecutor(max(self._helpers, 1), "trainer")

    def close(self) -> None:
        self._pool.shutdown()

    def train(self, step: int) -> Floats:
        """Returns the sums of the true and the noise loss over a sample of pairs, and the sample's size."""
        first, end = self.design.rounds_before(step), self.design.rounds_before(step + 1)
        return self._run(self.text, self.design.schedule, first, end)

    def measure(self, text: Text, words: int) -> Floats:
        """The same for about `words` words of `text`, with no training and the same draws every time."""
        schedule, piece = self.design.schedule, self.design.longest_piece - 2
        if text is not self.text:
            pieces = math.ceil(len(text.ids) / piece)
            schedule = schedule._replace(pieces=pieces, stride=1)
        jobs = min(schedule.pieces, math.ceil(words / piece))
        bundle = min(schedule.bundle, math.ceil(jobs / schedule.lanes))
        schedule = schedule._replace(seed=0, bundle=bundle, jobs=jobs, lr=0.0, measured=1.0)
        return self._run(text, schedule, 0, math.ceil(jobs / (schedule.lanes * bundle)))

    def _run(self, text: Text, schedule: Schedule, first: int, end: int) -> Floats:
        lanes = self._lanes
        lanes.turns[:, 0], lanes.tally[:, :3] = 0, 0
        given = (text, self._words, self._recipe, schedule, lanes, first, end)
        spacing = schedule.lanes // (self._helpers + 1)
        helpers = [self._pool.submit(work, *given, (i + 1) * spacing, SLEEP) for i in range(self._helpers)]
        work(*given, 0, SLEEP)
        for helper in helpers:
            if not helper.cancel():
                helper.result()
        return lanes.tally[:, :3].sum(axis=0)

    def _heat(self, uses: Floats, noise: Floats) -> Floats:
        """`uses` is how often each word is expected in a bundle."""
        recipe, tables, size = self._recipe, self._tables, len(uses)
        if recipe.averages_context:  # a word that fills its own windows gets the change several times over
            uses = uses * (1 + (recipe.window + 1) ** 2 * uses / uses.sum())
        heat = np.ones(len(tables.rows), np.float32)  # a row that a lane touches is used at least once
        if recipe.has_subwords:
            heat += np.bincount(tables.bags, np.repeat(uses, np.diff(tables.bag_starts)), len(heat))
        heat[recipe.first_input :][:size] += uses
        heat[recipe.first_output :][:size] += (uses + noise * uses.sum()) / 2
        pairs = recipe.steps_per_block * recipe.pairs_per_step
        return heat * np.float32(pairs * _STIFFNESS * self.design.schedule.lr)

    def _working_memory(self, lanes: int, largest_bag: int) -> Lanes:
        """Sized for the worst piece. Most of it is never touched, and so costs nothing."""
        recipe, (table_rows, width) = self._recipe, self._tables.rows.shape
        bundle = self.design.schedule.bundle
        examples = self.design.longest_piece * bundle
        positions = examples + 2 * recipe.window * bundle + 1
        steps = (examples // recipe.block + 1) * recipe.steps_per_block
        rows = positions * (1 + largest_bag) + steps * (recipe.shared_noise + recipe.block * recipe.own_noise)
        slots = 2 * ((recipe.pairs_per_step + recipe.own_noise + recipe.shared_noise) // 2 + 1)
        groups = table_rows // 64 + 1
        terms = aligned_zeros(lanes, 4, slots * BLOCK + _GAP)
        terms[:, 0] = np.where(np.arange(terms.shape[2]) < recipe.pairs_per_step * BLOCK, 1, -1)
        return Lanes(
            sizes=np.zeros((lanes, _GAP), np.int64),
            examples=np.zeros((lanes, examples, 3), np.int64),
            bag_starts=np.zeros((lanes, positions), np.int64),
            rows=np.zeros((lanes, rows), np.int64),
            touched=np.zeros((lanes, groups), np.int64),
            contested=np.zeros(groups, np.int64),
            ranks=np.zeros((lanes, groups), np.int32),
            copies=aligned_zeros(lanes, min(rows, table_rows) if lanes > 1 else 1, width),
            queue=np.zeros((lanes, table_rows), np.int32),
            hidden=aligned_zeros(lanes, 2, BLOCK * width + _GAP),
            own=np.full((lanes, 2, (slots + 1) * BLOCK + FETCHED_INPUTS + _GAP), recipe.table, np.int64),
            terms=terms,
            tally=np.zeros((lanes, _GAP)),
            turns=np.zeros((lanes + 1, _GAP), np.int64),
        )
