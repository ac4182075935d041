"""Chapter 9: the lecture's rule, and the same with some of word2vec's changes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from w2vgui.analysis.evaluation import built_in, evaluate
from w2vgui.analysis.examples import example_queries
from w2vgui.core.fields import Settings, describe, setting
from w2vgui.core.train_settings import RULES, TrainSettings
from w2vgui.corpus.tokens import Tokens
from w2vgui.training.defaults import choose_settings
from w2vgui.vectors.embedding import Embedding

# Of the user's own choices, these are kept. The others are what the chapter varies, or would confuse it.
_SHARED = ("dim", "window", "negative", "min_count", "epochs", "lr", "threads", "seed")
_WELL_LEARNT = 100  # occurrences
_FEWEST_ANALOGIES = 30
LECTURE = "Lecture rule"


@dataclass(frozen=True)
class RulesExample(Settings):
    """Each switch has the name of the training setting that it changes."""

    noise: bool = setting("Noise by frequency", "Draw noise by count^0.75, not uniformly.", default=True)
    average_noise: bool = setting("No 1/k", "Add the noise terms, not average them.", default=True)
    sample: bool = setting("Thinning", "Often skip the most frequent words.", default=True)
    shrink_window: bool = setting("Shrinking window", "Count near words more than far ones.", default=True)
    zero_outputs: bool = setting("u starts at zero", "Not small and random.", default=True)
    one_epoch: bool = setting("One epoch only", "Stop early, while the rules still differ.", default=False)
    word: str = setting("Neighbours of", "A word of the corpus.", default="")

    @property
    def switched(self) -> list[str]:
        return [name for name in RULES["lecture"] if getattr(self, name)]

    @property
    def name(self) -> str:
        if len(self.switched) == len(RULES["lecture"]):
            return "word2vec rule"
        labels = [describe(RulesExample)[name].label for name in self.switched]
        return " + ".join([LECTURE, *labels])


def word_to_compare(embedding: Embedding) -> str:
    """A word to show until the student types one."""
    vocabulary = embedding.vocabulary
    if vocabulary.count("king") >= _WELL_LEARNT:
        return "king"
    return next(word for word in (*example_queries(embedding), vocabulary.words[0]) if word in vocabulary)


def analogy_score(embedding: Embedding) -> float | None:
    """The share of the built-in questions solved. None if the text has too few of their words to tell."""
    score = evaluate(embedding, next(each for each in built_in() if each.questions))
    return score.score if score.answered >= _FEWEST_ANALOGIES else None


def both_settings(
    tokens: Tokens, example: RulesExample, choices: Mapping[str, Any]
) -> tuple[TrainSettings, TrainSettings]:
    """The lecture's rule, and the rule that the switches describe."""
    shared = {name: choices.get(name) for name in _SHARED} | {"blend": 1}
    if example.one_epoch:
        shared["epochs"] = 1
    kept = {name: value for name, value in RULES["lecture"].items() if name not in example.switched}
    lecture = choose_settings(tokens, rule="lecture", **shared)
    shared["epochs"] = lecture.epochs  # so that only the switches differ
    rule = "word2vec" if example.switched else "lecture"
    return lecture, choose_settings(tokens, rule=rule, **shared, **kept)
