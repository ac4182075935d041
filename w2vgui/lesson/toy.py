"""Chapters 7 and 8: a real training under the lecture's rule, small enough to watch."""

from dataclasses import dataclass, replace

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.core.errors import W2VError
from w2vgui.core.fields import Settings, setting
from w2vgui.lesson.company import contexts_of, pairs_of, sentences_setting, window_setting, words_of
from w2vgui.lesson.notation import read_sentences
from w2vgui.lesson.worked import WordStep, WorkedStep, v_only_setting
from w2vgui.training.reference import sigmoid

GROWTH_STEPS = 30_000
_MOST_STEPS_A_FRAME = 400
MAX_STEPS = 500


@dataclass(frozen=True)
class ToyExample(Settings):
    text: str = sentences_setting("furry cats sleep\nfurry dogs sleep\nred cars stop\nred vans stop")
    window: int = window_setting(1)
    k: int = setting("Noise words k", "How many for each real pair.", default=2, low=1, high=5)
    rate: float = setting("Rate η", "The size of a step.", default=0.2, low=0.01, high=1)
    seed: int = setting("Seed", "Decides the start and every draw.", default=28, low=0, high=9999)


@dataclass(frozen=True)
class GrowthExample(ToyExample):
    # Most of these words meet. Words that never do are pushed apart for ever, if the plane has room for it.
    text: str = sentences_setting("cats chase mice\ndogs chase mice\nmice fear cats\nmice fear dogs")
    window: int = window_setting(2)
    rate: float = setting("Rate η", "The size of a step.", default=0.1, low=0.01, high=1)
    word: str = setting("Word", "Whose weighted sum is shown.", default="cats")
    noise: bool = setting("Noise", "Contrast each real pair with k random words.", default=False)


@dataclass(frozen=True)
class StepExample(ToyExample):
    v_only: bool = v_only_setting()
    step: int = setting("Step", "Which step is shown.", default=1, low=1, high=MAX_STEPS)


class ToyRun:
    """Two-dimensional vectors, trained a pair at a time."""

    def __init__(self, example: ToyExample, *, noise: bool = True, v_only: bool = False) -> None:
        self._sentences = read_sentences(example.text)
        self.words = words_of(self._sentences)
        self._ids = {word: i for i, word in enumerate(self.words)}
        self._pairs = pairs_of(self._sentences, example.window)
        if not self._pairs:
            raise W2VError("Type a sentence of at least two words.")
        self._example, self._v_only = example, v_only
        self._k = min(example.k, len(self.words)) if noise else 0
        # Noise has a stream of its own, so runs with and without it see the same start and the same pairs.
        self._random, self._noise_random = np.random.default_rng(example.seed).spawn(2)
        self.inputs, self.outputs = self._random.uniform(-0.8, 0.8, (2, len(self.words), 2)).round(1)
        self.steps = 0

    def advance(self) -> WordStep:
        centre, context = self._pairs[self._random.integers(len(self._pairs))]
        rows = [self._ids[context], *self._noise_random.permutation(len(self.words))[: self._k]]
        worked = self._step(centre, rows)
        self.inputs[self._ids[centre]] = worked.new_v
        step = WordStep(worked, centre, [self.words[row] for row in rows])
        if not self._v_only:
            self.outputs[rows] = step.new_outputs
        self.steps += 1
        return step

    @property
    def mean_length(self) -> float:
        return float(np.linalg.norm(self.inputs, axis=1).mean())

    @property
    def mean_chance(self) -> float:
        """How likely the model finds a pair of words drawn at random."""
        return float(sigmoid(self.inputs @ self.outputs.T).mean())

    def pulls_on(self, word: str) -> dict[str, float]:
        """Each context's weight in the sum that `word` gains: its count × (1 − σ(u·v))."""
        return {
            context: -count * float(self._step(word, [self._ids[context]]).weights[0])
            for context, count in contexts_of(self._sentences, self._example.window)[word].items()
        }

    def _step(self, centre: str, rows: list[int]) -> WorkedStep:
        v = self.inputs[self._ids[centre]].copy()
        return WorkedStep(v, self.outputs[rows], self._example.rate, "lecture", averaged=True)


class Growth:
    """The same training without noise (False) and with it (True), and v's mean length along the way."""

    def __init__(self, example: GrowthExample) -> None:
        self._example = example
        self.runs: dict[bool, ToyRun] = {}
        self.curves: dict[bool, list[tuple[int, float]]] = {}
        for noise in (False, True):
            self.restart(noise)

    def serves(self, example: GrowthExample) -> bool:
        """Whether it differs only in what is looked at."""
        return example == replace(self._example, word=example.word, noise=example.noise)

    def restart(self, noise: bool) -> None:
        run = self.runs[noise] = ToyRun(self._example, noise=noise)
        self.curves[noise] = [(0, run.mean_length)]

    def finished(self, noise: bool) -> bool:
        return self.runs[noise].steps >= GROWTH_STEPS

    def advance(self, noise: bool) -> None:
        """One frame's steps. The early ones change most, so they are taken slowly."""
        run = self.runs[noise]
        for _ in range(min(5 + run.steps // 20, _MOST_STEPS_A_FRAME, GROWTH_STEPS - run.steps)):
            run.advance()
        self.curves[noise].append((run.steps, run.mean_length))


class StepRecord:
    """A run that remembers each step, so that one can go back."""

    def __init__(self, example: StepExample) -> None:
        self._example = example
        self.run = ToyRun(example, v_only=example.v_only)
        self._steps: list[tuple[WordStep, Floats]] = []

    def serves(self, example: StepExample) -> bool:
        return example == replace(self._example, step=example.step)

    def at(self, index: int) -> tuple[WordStep, Floats]:
        """A step, counted from 0, and every word's v before it."""
        while len(self._steps) <= index:
            before = self.run.inputs.copy()
            self._steps.append((self.run.advance(), before))
        return self._steps[index]
