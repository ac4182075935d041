"""One step on a real pair of a real training. It works on copies, so the training is not changed."""

from dataclasses import dataclass

import numpy as np

from w2vgui.core.errors import W2VError
from w2vgui.core.fields import Settings, setting
from w2vgui.corpus.tokens import Tokens
from w2vgui.lesson.company import context_positions
from w2vgui.lesson.worked import WordStep, WorkedStep
from w2vgui.training.sampling import noise_chances
from w2vgui.training.snapshot import Snapshot

_TRIES = 1000


@dataclass(frozen=True)
class RealExample(Settings):
    word: str = setting("Word", "Any word of the model.", default="")
    pair: int = setting(
        "Pair", "Each number draws another pair, and other noise.", default=1, low=1, high=9999
    )


@dataclass(frozen=True)
class RealStep:
    step: WordStep
    excerpt: str  # the window, with the word in brackets
    notes: list[str]


def real_step(snapshot: Snapshot, tokens: Tokens, word: str, seed: int = 1) -> RealStep:
    settings, vocabulary, status = snapshot.settings, snapshot.vocabulary, snapshot.status
    random = np.random.default_rng(seed)
    word = vocabulary.words[snapshot.embedding.id_of(word)]
    excerpt, contexts = _occurrence(snapshot, tokens, word, random)
    context = contexts[random.integers(len(contexts))]
    notes = []
    if settings.model == "skipgram":
        inputs, true = [word], context
    elif settings.rule == "lecture":
        inputs, true = [context], word
        notes.append("CBOW predicts the centre word, so here v is a context word.")
    else:
        inputs, true = contexts, word
        notes.append("CBOW predicts the centre word, so here v is the mean of the context vectors.")

    all_different = settings.noise == "uniform"
    k = min(settings.negative, len(vocabulary)) if all_different else settings.negative
    noise = random.choice(len(vocabulary), k, not all_different, noise_chances(vocabulary.counts, settings))
    rows = [vocabulary.index[true], *noise.tolist()]
    v = snapshot.inputs[[vocabulary.index[each] for each in inputs]].mean(axis=0, dtype=float)
    if status.joined > 1:
        notes.append(f"These vectors are a blend of {status.joined} runs.")
    if status.joined:
        notes.append(
            "The training is over and its rate has fallen to 0, so this step uses the starting rate."
        )
    rate = settings.lr * (1 if status.joined else 1 - status.first_run_share)
    worked = WorkedStep(v, snapshot.outputs[rows].astype(float), rate, settings.rule, settings.average_noise)
    return RealStep(WordStep(worked, " + ".join(inputs), [vocabulary.words[i] for i in rows]), excerpt, notes)


def _occurrence(
    snapshot: Snapshot, tokens: Tokens, word: str, random: np.random.Generator
) -> tuple[str, list[str]]:
    """A random use of the word, and those words of its window that have vectors."""
    places = np.flatnonzero(tokens.ids == tokens.vocabulary.index.get(word, -1))
    for place in random.choice(places, min(len(places), _TRIES), replace=False).tolist():
        passage = np.searchsorted(tokens.passage_starts, place, side="right") - 1
        start, end = tokens.passage_starts[passage : passage + 2].tolist()
        near = [start + i for i in context_positions(end - start, place - start, snapshot.settings.window)]
        words = {i: tokens.vocabulary.words[tokens.ids[i]] for i in near}
        if contexts := [each for each in words.values() if each in snapshot.vocabulary]:
            return " ".join(each for _, each in sorted({**words, place: f"[{word}]"}.items())), contexts
    raise W2VError(f"“{word}” has no pair in this corpus: no word with a vector stands near it.")
