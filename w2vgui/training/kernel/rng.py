"""Random numbers with explicit state, so that a run depends on its seed alone."""

from typing import Any

import numpy as np
from numba import uint64

from w2vgui.compiled.jit import inner, kernel

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
THINNING, WINDOWS, NOISE, MEASURING = range(4)  # what a job draws numbers for


@inner
def mixed(seed: int, number: int) -> Any:
    """An unrelated state for each seed and number (SplitMix64)."""
    z = (uint64(seed) << uint64(32)) + uint64(number + 1) * _GOLDEN
    z = (z ^ (z >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> uint64(27))) * uint64(0x94D049BB133111EB)
    return z ^ (z >> uint64(31))


@inner
def job_state(seed: int, job: int, purpose: int) -> Any:
    return mixed(seed, 4 * job + purpose)


@inner
def advanced(state: Any) -> Any:
    return state * uint64(6364136223846793005) + uint64(1442695040888963407)


@inner
def below(state: Any, limit: int) -> Any:
    return np.int64(((state >> uint64(32)) * uint64(limit)) >> uint64(32))


@inner
def drawn(state: Any, table: Any, entry: int) -> Any:
    """One of the two words in an entry of an alias table."""
    chance, word, alias = table[entry, 0], table[entry, 1], table[entry, 2]
    return np.int64(word if state >> uint64(32) < chance else alias)


def alias_table(chances: Any) -> Any:
    """Walker's method: an entry, chosen uniformly, gives its own word with its chance, else its alias.

    The entries are shuffled, so a run of them from a random start is a fair sample too.
    """
    heights, words = chances * len(chances), np.arange(len(chances))
    aliases = words.copy()
    _level(heights, np.argsort(heights, kind="stable"), aliases)
    table = np.column_stack([as_threshold(heights), words, aliases]).astype(np.uint32)
    return table[np.random.default_rng(0).permutation(words)]


@kernel
def _level(heights: Any, rising: Any, aliases: Any) -> None:
    """Tops each short column up to 1 from the tallest, which is topped up in turn once it falls short."""
    short, tall = 0, len(rising) - 1
    while short < tall:
        if heights[rising[tall]] < 1:
            word, tall = rising[tall], tall - 1
        else:
            word, short = rising[short], short + 1
        aliases[word] = rising[tall]
        heights[rising[tall]] -= 1 - heights[word]


def as_threshold(chances: Any) -> Any:
    return (np.clip(chances, 0, 1) * (2**32 - 1)).astype(np.uint32)
