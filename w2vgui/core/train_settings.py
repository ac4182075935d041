"""Everything that decides what a training does."""

from dataclasses import dataclass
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
    dim: int = setting("Dimension", "How many numbers stand for each word.", low=1, high=MAX_DIM)
    window: int = setting("Window", "How many words on each side count as context.", low=1, high=100)
    negative: int = setting(
        "Noise words", "How many random words each true pair is contrasted with.", default=5, low=1, high=100
    )
    sample: float = setting(
        "Thinning", "Words more frequent than this share are often skipped; 0 keeps all.", low=0, high=1
    )
    min_count: int = setting("Minimum count", "Rarer words get no vector.", low=1, high=10**9)
    epochs: int = setting("Epochs", "How many times the text is read.", low=1, high=10_000)
    lr: float = setting("Learning rate", "The size of the first step; it falls to zero.", low=1e-6, high=10)
    threads: int = setting("Threads", "How many processor cores to use.", low=1, high=256)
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
        default=0.0,
        low=0,
        high=1,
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
