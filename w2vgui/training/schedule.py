"""How a training is cut into steps, pieces and blocks. All of it follows from the text and the settings."""

import math

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.core.train_settings import TrainSettings
from w2vgui.training.kernel.band import BANDS
from w2vgui.training.kernel.memory import BLOCK, KernelConfig, Schedule

_FEWEST_STEPS = 200  # so that even a short run can be watched
_STEP_WORK = 300_000_000  # multiplications in a worker's step: about a hundredth of a second
_MEASURED_BLOCKS = 500  # in a step, for the loss

_PIECE_WORDS = 500  # short pieces in a scattered order mix the text's topics, which improves the vectors
_SMALLEST_BUNDLE = 50  # words
_LONE_BUNDLE = 4_000  # one worker has nothing to merge, so its plan may as well stay in the cache
# Long rounds spend less on merging. But in few rounds, workers learn too little from each other.
_ROUND_WORDS, _ROUNDS_PER_WORKER, _ENOUGH_ROUNDS = 80_000, 250, 4_000
# Strong thinning leaves no frequent words, so that short rounds contest a far smaller share of their rows.
_SHORT_BUNDLE, _WORTH_SHORT_ROUNDS = 2_000, 0.75

_PAIRS_PER_STEP = 8
_CBOW_SPACING = 7  # so that a word's windows fall in different blocks, and meet different noise words
_PAIRS_PER_NOISE_WORD = 2.5  # how many of a word's pairs one shared noise word serves; at 3, the scores fall
_ENOUGH_FOR_FEW_PAIRS = 8  # with fewer shared noise words than this, each may serve only two pairs
_CBOW_NOISE_SHARE = 0.8  # of the noise words asked for, how many a block of CBOW shares
_NOISE_POOL = 512
_SAFE_PULL = 0.5  # the rate × the pairs that pull on one row in one step; much more overshoots
_SAFE_REPEATS = 0.25  # the same, for a word that a block of text happens to repeat
_SAFE_PUSH = 0.5  # the rate × the chances given to all the noise words that one input meets in one step
_FEW_NOISE_TERMS = 30  # in a step; so few stay near that limit unaided


def fit_schedule(
    length: int, kept: Floats, bag_size: float, config: KernelConfig, settings: TrainSettings
) -> Schedule:
    """`kept` is how often each word is left, for each of the `length` words of text."""
    slots = config.true_slots + 4 * config.own_noise + config.shared_noise
    bag_size *= 2 * settings.window if config.averages_context else 1
    rows = config.steps_per_block * slots * BLOCK / config.block + bag_size
    step_words = _STEP_WORK / (rows * (settings.dim + 30) * min(1, 2 * kept.sum()) + 100)

    workers, total = settings.threads, length * settings.epochs
    fewest_rounds = min(_ROUNDS_PER_WORKER * workers, _ENOUGH_ROUNDS)
    longest = min(_ROUND_WORDS, 3 * step_words) / workers if workers > 1 else min(_LONE_BUNDLE, step_words)
    shortest = min(_SMALLEST_BUNDLE, total / (_FEWEST_STEPS * workers), step_words)
    worker_words = max(min(longest, total / (fewest_rounds * workers)), shortest, 1)
    if workers > 1 and worker_words > _SHORT_BUNDLE:
        short, long = (_contested(kept, workers, words) for words in (_SHORT_BUNDLE, worker_words))
        if short < _WORTH_SHORT_ROUNDS * long:
            worker_words = _SHORT_BUNDLE
    bundle = math.ceil(worker_words / _PIECE_WORDS)
    pieces = min(length, math.ceil(length / (worker_words / bundle)))
    jobs = pieces * settings.epochs
    rounds = math.ceil(jobs / (workers * bundle))
    cores = min(
        workers, 2 + workers // 8
    )  # a step must outlast the waking of many threads, yet end soon on few
    steps = min(rounds, max(_FEWEST_STEPS, math.ceil(total / step_words / cores)))
    stride = next(n for n in range(round(pieces * 0.618), 2 * pieces) if math.gcd(n, pieces) == 1)
    measured = min(1.0, _MEASURED_BLOCKS * config.block * steps / (total * float(kept.sum())))
    seed, lr, longest_piece = settings.seed, settings.lr, length // pieces + 2
    return Schedule(seed, workers, bundle, pieces, stride, longest_piece, jobs, rounds, steps, lr, measured)


def _contested(kept: Floats, workers: int, words: float) -> float:
    """For each word of a bundle, how many of its rows another worker is expected to touch too."""
    return float((np.expm1(-words * kept) * np.expm1(-(workers - 1) * words * kept)).sum() / words)


def pairs_per_input(settings: TrainSettings) -> int:
    return 1 if _averages_context(settings) else settings.pairs_per_word


def _averages_context(settings: TrainSettings) -> bool:
    return settings.model == "cbow" and settings.rule != "lecture"


def nearness(config: KernelConfig) -> Floats:
    """A pair's weight in a tile: the chance that word2vec trains it, over that of a tile holding it."""
    reach = config.margin + config.true_slots * config.steps_per_block + 4 * BLOCK  # read by whole vectors
    distance = np.abs(np.arange(-reach, reach + 1))
    trained = (config.window + 1 - distance) / config.window if config.shrinks_window else 1
    held = np.clip(config.block + config.margin - distance, 1, config.block) / config.block
    return np.where((distance > 0) & (distance <= config.window), trained / held, 0).astype(np.float32)


def fit_config(table: Floats, kept: Floats, noise: Floats, settings: TrainSettings) -> KernelConfig:
    averages_context, pairs = _averages_context(settings), pairs_per_input(settings)
    is_shared = settings.noise == "frequency"
    k = settings.negative if is_shared else min(settings.negative, int((noise > 0).sum()))
    noise_per_pair = 1.0 if settings.average_noise else float(k)

    # Pairs that step together don't see each other's changes, so a high rate or few words allow fewer.
    safe_pairs = _SAFE_PULL / settings.lr
    together = max(1, int(safe_pairs / max(kept.max() / kept.sum(), noise.max() * noise_per_pair)))
    most = max(1, min(_PAIRS_PER_STEP, together, int(safe_pairs))) if is_shared else 1
    steps = math.ceil(pairs / most)
    per_step = math.ceil(pairs / steps)
    block = max(1, min(BLOCK, together // per_step, int(safe_pairs)))
    has_tiles, margin, true_slots = is_shared and not averages_context, 0, 1
    if has_tiles:
        margin = settings.window
        if settings.shrink_window:  # the least that reaches every distance, and that keeps the weights near 1
            margin = max(settings.window + 1 - block, int(2 * settings.window > block))
        true_slots = math.ceil((block + 2 * margin) / steps)
    # With one or two noise words for a pair, analogies suffer unless none has to serve two pairs.
    terms = per_step * k
    few = max(k, per_step * min(k, 2), min(terms / 2, _ENOUGH_FOR_FEW_PAIRS))
    shared = math.ceil(max(few, terms / _PAIRS_PER_NOISE_WORD))
    if averages_context:  # a word meets other noise words through each of its windows
        shared = math.ceil(k * _CBOW_NOISE_SHARE)
    shared += (shared + (true_slots if has_tiles else 0)) % 2
    band = next((width for width in BANDS if width >= settings.window), BANDS[-1])

    # The lecture's CBOW predicts each v from each u in turn: skip-gram with the tables exchanged.
    exchanged = settings.model == "cbow" and not averages_context
    return KernelConfig(
        table=table.ctypes.data,
        row_bytes=table.strides[0],
        first_input=int(exchanged),
        first_output=int(not exchanged),
        has_subwords=settings.subwords,
        averages_context=averages_context,
        window=settings.window,
        shrinks_window=settings.shrink_window,
        block=block,
        spacing=_CBOW_SPACING if averages_context else 1,
        has_tiles=has_tiles,
        margin=margin,
        padding=true_slots * steps + BLOCK,
        band=band if has_tiles and (block, steps) == (BLOCK, 1) else 0,
        steps_per_block=steps,
        true_slots=true_slots,
        own_noise=0 if is_shared else k,
        noise_pool=_NOISE_POOL if np.count_nonzero(noise) > 16 * _NOISE_POOL else 0,
        shared_noise=shared if is_shared else 0,
        noise_per_pair=noise_per_pair,
        repeat_pull=settings.pairs_per_word / _SAFE_REPEATS,
        most_push=_SAFE_PUSH if per_step * noise_per_pair > _FEW_NOISE_TERMS else 0.0,
    )
