"""Everything that decides what a training does."""

import math
from dataclasses import dataclass, replace
from typing import Any

from w2vgui.core.errors import W2VError
from w2vgui.core.fields import Settings, setting
from w2vgui.core.limits import MAX_DIM

# A rule is a preset of separate settings, so that each difference can be switched alone.
RULES: dict[str, dict[str, Any]] = {
    "word2vec": {"noise": "frequency", "average_noise": False, "shrink_window": True, "zero_outputs": True},
    "lecture": {
        "noise": "uniform",
        "average_noise": True,
        "shrink_window": False,
        "zero_outputs": False,
        "sample": 0.0,
    },
}

_WINDOW_FACTORS = (1, 0.5, 2, 0.25)
_WIDEST_WINDOW = 100
_FEWEST_RUN_DIMENSIONS = 24
_SEED_STRIDE = 1_000_003  # so that blends with nearby seeds share no run


@dataclass(frozen=True, kw_only=True)
class TrainSettings(Settings):
    """A full set of values. `training.defaults.choose_settings` fills in those without a default."""

    model: str = setting(
        "Model",
        "Skip-gram predicts the context from a word; CBOW predicts a word from its context.",
        default="skipgram",
        choices=("skipgram", "cbow"),
    )
    rule: str = setting(
        "Rule",
        "The word2vec rule gives better vectors; the lecture rule is the one that the Lesson works by hand.",
        default="word2vec",
        choices=tuple(RULES),
    )
    blend: int = setting(
        "Runs blended", "More runs leave less to chance; 1 is plain word2vec.", low=1, high=100
    )
    dim: int = setting("Dimension", "How many numbers stand for each word.", low=1, high=MAX_DIM)
    window: int = setting(
        "Window", "How many words on each side count as context.", low=1, high=_WIDEST_WINDOW
    )
    negative: int = setting(
        "Noise words", "How many random words each true pair is contrasted with.", default=5, low=1, high=100
    )
    sample: float = setting(
        "Thinning", "Words more frequent than this share are often skipped; 0 keeps all.", low=0, high=1
    )
    min_count: int = setting("Minimum count", "Rarer words get no vector.", low=1, high=10**9)
    epochs: int = setting("Epochs", "How many times each run reads the text.", low=1, high=10_000)
    lr: float = setting("Learning rate", "The size of the first step; it falls to zero.", low=1e-6, high=10)
    threads: int = setting("Threads", "The most processor cores to use.", low=1, high=256)
    seed: int = setting("Seed", "Decides every random choice.", default=1, low=0, high=2**31 - 1)
    held_out: float = setting(
        "Held-out share",
        "Text kept out of training to show overfitting: at most 50,000 words, none in a tiny corpus.",
        default=0.01,
        low=0,
        high=0.5,
    )
    subwords: bool = setting(
        "Subwords", "Also learn runs of 3 to 6 letters, so that unseen words get a vector.", default=False
    )
    centre: bool = setting(
        "Centre the vectors", "Subtract the direction that all words share.", default=True, advanced=True
    )
    output_share: float = setting(
        "Output share",
        "How much of a word's output vector is added to its input vector in the result.",
        low=0,
        high=1,
        advanced=True,
    )
    vary_window: bool = setting(
        "Vary the window",
        "The runs of a blend take 1, ½, 2 and ¼ times the window in turn. It is off if you set a window.",
        advanced=True,
    )
    decay: float = setting(
        "Weight decay",
        "How strongly the vectors are pulled towards zero, which wears away what chance put there.",
        low=0,
        high=10,
        advanced=True,
    )
    whiten: float = setting(
        "Whitening",
        "How far a blend's strong and weak axes are evened out: singular values get the power 1 − this.",
        low=0,
        high=0.75,
        advanced=True,
    )
    noise: str = setting(
        "Noise distribution",
        "Draw noise words by frequency (count^0.75), or uniformly, all different and afresh for each pair.",
        choices=("frequency", "uniform"),
        advanced=True,
    )
    average_noise: bool = setting(
        "Divide noise by k", "Average the noise terms, not add them.", advanced=True
    )
    shrink_window: bool = setting(
        "Shrink the window", "Use a random smaller window, so that near words count more.", advanced=True
    )
    zero_outputs: bool = setting(
        "Start outputs at zero", "Otherwise they start small and random, like the inputs.", advanced=True
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.subwords and (self.rule, self.model) == ("lecture", "cbow"):
            raise W2VError(
                "Subwords don't work with the lecture's CBOW. Choose skip-gram or the word2vec rule."
            )

    @property
    def pairs_per_word(self) -> int:
        return self.window + 1 if self.shrink_window else 2 * self.window

    def of_run(self, number: int) -> "TrainSettings":
        """Those of one of the runs that are blended, counted from 0."""
        if self.blend == 1:
            return self
        factor = _WINDOW_FACTORS[number % len(_WINDOW_FACTORS)] if self.vary_window else 1
        return replace(
            self,
            blend=1,
            dim=max(math.ceil(self.dim / 2), min(self.dim, _FEWEST_RUN_DIMENSIONS)),
            window=min(math.ceil(self.window * factor), _WIDEST_WINDOW),
            threads=max(1, self.threads // self.blend),
            seed=(self.seed + number * _SEED_STRIDE) % 2**31,
            held_out=0.0 if number else self.held_out,
        )
