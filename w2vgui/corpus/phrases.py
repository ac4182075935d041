"""Joins words that keep together, such as new_york, by their normalised pointwise mutual information."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from w2vgui.core.arrays import Flags, Floats, Ints, concatenated_ranges
from w2vgui.core.limits import MAX_WORD_LENGTH
from w2vgui.core.progress import Progress, part_of
from w2vgui.core.read_settings import ReadSettings
from w2vgui.core.spelling import fold
from w2vgui.corpus.scanning import Layout
from w2vgui.corpus.stop_words import ENGLISH, function_words
from w2vgui.corpus.tokens import Tokens, counted, stretches

# The pairs of a longer text are counted in several rounds, each for some of the first words.
WORDS_PER_ROUND = 40_000_000
_STAGE = "Finding phrases"


class Phrase(NamedTuple):
    word: str
    together: int  # how often its two parts are side by side
    score: float


def phrase_key(phrase: str) -> str:
    """The same for "New York" and new_york."""
    return "_".join(fold(phrase).split())


def pauses_kept(scanned: Layout, tokens: Tokens, places: Ints) -> Ints:
    """The pauses as positions in `tokens`, which has only those of the scanned passages at `places`."""
    if len(places) == len(scanned.places):
        return scanned.pauses
    starts, kept = scanned.passage_starts, np.searchsorted(scanned.places[:, 0], places[:, 0])
    firsts, ends = np.searchsorted(scanned.pauses, [starts[kept], starts[kept + 1]])
    shifts = np.repeat(tokens.passage_starts[:-1] - starts[kept], ends - firsts)
    return scanned.pauses[concatenated_ranges(firsts, ends)] + shifts


def with_phrases(
    tokens: Tokens, pauses: Ints, settings: ReadSettings, progress: Progress
) -> tuple[Tokens, list[Phrase]]:
    """The text with its phrases joined, and those phrases, commonest first. `tokens` is used up."""
    # For now each clause stands as a passage, since no phrase crosses one.
    clauses = np.sort(np.concatenate([tokens.passage_starts, pauses]), kind="stable")
    passages = np.searchsorted(clauses, tokens.passage_starts)
    tokens = replace(tokens, passage_starts=clauses)
    struck = set(map(phrase_key, settings.not_phrase))
    found: dict[str, Phrase] = {}
    for done in range(passes := settings.phrase_passes):
        this_pass = part_of(progress, done / passes, (done + 1) / passes)
        pairs, counts, scores = _scored_pairs(tokens, settings, part_of(this_pass, 0, 0.6))
        words = tokens.vocabulary.words
        names = [f"{words[pair >> 32]}_{words[pair & 0xFFFFFFFF]}" for pair in pairs.tolist()]
        wanted = np.flatnonzero([fold(name) not in struck and len(name) <= MAX_WORD_LENGTH for name in names])
        if not len(wanted):
            break
        found |= {names[i]: Phrase(names[i], int(counts[i]), float(scores[i])) for i in wanted}
        names = [names[i] for i in wanted]
        tokens = _joined(tokens, pairs[wanted], scores[wanted], names, part_of(this_pass, 0.6, 1))
    used = [phrase for phrase in found.values() if phrase.word in tokens.vocabulary]
    tokens = replace(tokens, passage_starts=tokens.passage_starts[passages])
    return tokens, sorted(used, key=lambda phrase: -phrase.together)


def _pairs(
    tokens: Tokens, may_lead: Flags, may_follow: Flags, progress: Progress
) -> Iterator[tuple[Ints, Ints]]:
    """The places of pairs within a passage, and each pair as one number: the first id, then the second."""
    starts = tokens.passage_starts
    for stretch in stretches(len(tokens) - 1):
        progress(_STAGE, stretch.start / len(tokens))
        ids = tokens.ids[stretch.start : stretch.stop + 1].astype(np.int64)
        fits = may_lead.take(ids[:-1]) & may_follow.take(ids[1:])
        first, last = np.searchsorted(starts, [stretch.start, stretch.stop], "right")
        fits[starts[first:last] - 1 - stretch.start] = False
        at = np.flatnonzero(fits)
        yield stretch.start + at, ids[at] << 32 | ids[at + 1]


def _scored_pairs(tokens: Tokens, settings: ReadSettings, progress: Progress) -> tuple[Ints, Ints, Floats]:
    """The pairs that are phrases, in order, with their counts and scores."""
    vocabulary, least = tokens.vocabulary, settings.phrase_min_count
    eligible = np.zeros(len(vocabulary), bool)
    common = vocabulary.words[: vocabulary.size_at(least)]
    never = ENGLISH | function_words(vocabulary.forms.language)
    eligible[: len(common)] = [
        word[0].isalpha() and word[-1] != "'" and word.lower() not in never for word in common
    ]
    rounds, kept = len(tokens) // WORDS_PER_ROUND + 1, [np.zeros((2, 0), np.int64)]
    for turn in range(rounds):
        leaders = eligible & (np.arange(len(eligible)) % rounds == turn)
        found = _pairs(tokens, leaders, eligible, part_of(progress, turn / rounds, (turn + 1) / rounds))
        pairs = np.concatenate([np.zeros(0, np.int64), *(pairs for _, pairs in found)])
        pairs.sort()
        ahead = pairs[least - 1 :]
        # A pair that occurs n times equals the one least - 1 further on n - least + 1 times.
        frequent, times = np.unique(ahead[ahead == pairs[: len(ahead)]], return_counts=True)
        kept.append(np.stack([frequent, times + least - 1]))
    joined = np.concatenate(kept, axis=1)
    pairs, counts = joined[:, np.argsort(joined[0])]
    first, second = pairs >> 32, pairs & 0xFFFFFFFF
    shares, together = vocabulary.counts / len(tokens), counts / len(tokens)
    scores = np.log(together / (shares[first] * shares[second])) / -np.log(together)
    passed = (scores >= settings.phrase_threshold - 1e-9) & (first != second)
    return pairs[passed], counts[passed], scores[passed]


def _joined(tokens: Tokens, pairs: Ints, scores: Floats, names: list[str], progress: Progress) -> Tokens:
    index = dict(tokens.vocabulary.index)  # prepared text may hold a phrase already
    phrase_ids = np.array([index.setdefault(name, len(index)) for name in names], np.int32)
    leads, follows = np.zeros((2, len(tokens.vocabulary)), bool)
    leads[pairs >> 32] = follows[pairs & 0xFFFFFFFF] = True
    found = []
    for at, seen in _pairs(tokens, leads, follows, progress):
        order = np.argsort(seen)  # searching in order is several times as fast
        nearest = np.empty(len(seen), np.int64)
        nearest[order] = np.searchsorted(pairs, seen[order]).clip(max=len(pairs) - 1)
        found.append(np.stack([at, nearest])[:, pairs[nearest] == seen])
    places, phrases = np.concatenate(found, axis=1)
    chosen = _without_overlaps(places, scores[phrases])
    places, ids = places[chosen], tokens.ids
    ids[places], ids[places + 1] = phrase_ids[phrases[chosen]], -1
    used = 0
    for stretch in stretches(len(ids)):
        rest = ids[stretch][ids[stretch] >= 0]
        ids[used : used + len(rest)] = rest
        used += len(rest)
    starts = tokens.passage_starts
    return counted(list(index), ids[:used], starts - np.searchsorted(places, starts), tokens.vocabulary.forms)


def _without_overlaps(places: Ints, scores: Floats) -> Flags:
    """Of two pairs that share a word, the one with the higher score is joined, or else the first."""
    chosen = np.zeros(len(places), bool)
    undecided = np.arange(len(places))
    while len(undecided):
        touching = np.diff(places[undecided]) == 1
        rising = np.diff(scores[undecided]) > 0
        wins = ~(np.r_[touching & rising, False] | np.r_[False, touching & ~rising])
        loses = np.r_[touching & wins[1:], False] | np.r_[False, touching & wins[:-1]]
        chosen[undecided[wins]] = True
        undecided = undecided[~(wins | loses)]
    return chosen
