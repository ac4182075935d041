"""What the compiled code is given, and how it lies in memory. One compiled kernel serves every setting.

    the table    | v of each word | u of each word | n-grams |    rows are padded to whole vectors

    Plans.rows   | the output at each position | the inputs of each position | noise words |
                 0                   sizes.positions             sizes.first_noise     sizes.end

    hidden       | vector 0 of input 0, 1, … 7 | vector 1 of input 0, 1, … 7 | …

    a step's     | true pairs | own noise | shared noise |    a slot is BLOCK numbers, one for each input
    slots        └─ in Scratch.outputs ───┘└ in Plans.rows

A position is a word that survived the thinning. An example is a position that is trained, with its window.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from w2vgui.compiled.instructions import CACHE_LINE

BLOCK = 8  # inputs that take a step together
FETCHED_INPUTS = 256  # the most rows of the next block's inputs that are fetched ahead
TRUE_LOSS, NOISE_LOSS, PAIRS = TALLY = range(3)
# Numbers between one worker's buffer and the next's. The processor reads well ahead, and would
# keep taking the other core's cache lines.
_GAP = 4096 + 144
_SIZE_NAMES = ["examples", "positions", "first_noise", "end"]
_SIZES = np.dtype({"names": _SIZE_NAMES, "formats": ["i8"] * 4, "itemsize": 8 * _GAP})


class Text(NamedTuple):
    ids: Any  # int32
    starts: Any  # int64; context never crosses one
    skipped: Any  # for each stretch between starts: whether it is held out


class Words(NamedTuple):
    """Word w's input is the mean of the rows bags[bag_starts[w] : bag_starts[w + 1]]."""

    keep: Any  # uint32 chance of surviving the thinning
    noise: Any  # an alias table: int64, the chance in the high half and the alias in the low
    bag_starts: Any
    bags: Any
    heat: Any  # for each row: how hard one bundle pulls it


class KernelConfig(NamedTuple):
    table: int  # the address of all rows
    row_bytes: int
    first_input: int  # the row of word 0's input vector
    first_output: int
    has_subwords: bool
    averages_context: bool  # CBOW
    window: int
    shrinks_window: bool
    block: int  # at most BLOCK
    steps_per_block: int
    pairs_per_step: int  # for each input
    own_noise: int  # noise words drawn for each pair
    noise_pool: int  # if not 0, how many random words they are drawn from for a while
    shared_noise: int  # noise words drawn for each step, which all its pairs share
    noise_per_pair: float  # the weight of all a pair's noise terms together
    repeat_pull: float  # times the rate and a block's repeats: by how much its step would be too long
    most_push: float  # if not 0, the most that an input's noise slopes may add up to in a step


class Schedule(NamedTuple):
    """An epoch is cut into pieces. In each round, every worker trains on a bundle of them."""

    seed: int
    workers: int
    bundle: int
    pieces: int  # in an epoch
    stride: int  # from one piece to the next, so that the text is read in a scattered order
    longest_piece: int  # in words
    jobs: int  # pieces in all epochs
    rounds: int
    steps: int  # runs of rounds, between which the trainer can pause
    lr: float
    measured: float  # the share of blocks whose loss is measured


class Task(NamedTuple):
    """All that the kernel only reads."""

    text: Text
    words: Words
    config: KernelConfig
    schedule: Schedule


class Plans(NamedTuple):
    """What each worker will train on in this round. Here and below, an array's first index is the worker."""

    sizes: Any  # a record of _SIZE_NAMES
    examples: Any  # [position, first of its window, end of its window]
    bag_starts: Any  # for each position, where its inputs start in `rows`
    rows: Any  # planned as words, then listed as row numbers, then resolved to addresses, all in place
    noise_pool: Any


class Sharing(NamedTuple):
    touched: Any  # a bit for each row of the table
    contested: Any  # one set of bits for all workers: the rows that several touch
    ranks: Any  # for each 64 bits, how many contested rows the worker touches before them
    copies: Any  # of those rows
    queue: Any  # the numbers of the contested rows that the worker is going through
    versions: Any  # the addresses of all copies of the row that it is merging


class Scratch(NamedTuple):
    """For one block at a time."""

    hidden: Any  # the inputs
    before: Any  # their values before the block's steps
    outputs: Any  # the addresses of the outputs that aren't shared
    to_fetch: Any  # the addresses of rows that will be needed soon
    signs: Any  # by slot, as are the next four: 1 for a true pair, −1 for noise
    weights: Any
    dots: Any
    slopes: Any
    losses: Any


class Memory(NamedTuple):
    plans: Plans
    sharing: Sharing
    scratch: Scratch
    tally: Any  # the sums named in TALLY
    claimed: Any  # how many of the worker's phases some thread has taken on
    finished: Any  # one count for all workers: the phases that are done


def allocate(table: Any, config: KernelConfig, schedule: Schedule, largest_bag: int) -> Memory:
    """Sized for the worst piece. Most of it is never touched, and so costs nothing."""
    workers, (table_rows, width) = schedule.workers, table.shape
    examples = schedule.longest_piece * schedule.bundle
    positions = examples + 2 * config.window * schedule.bundle + 1
    steps = (examples // config.block + 1) * config.steps_per_block
    rows = positions * (1 + largest_bag) + steps * (config.shared_noise + config.block * config.own_noise)
    terms = BLOCK * 2 * ((config.pairs_per_step + config.own_noise + config.shared_noise) // 2 + 1)
    groups = table_rows // 64 + 1

    def each(size: int, kind: type = np.int64) -> Any:
        return np.zeros((workers, size + _GAP), kind)

    sizes, windows = np.zeros(workers, _SIZES), np.zeros((workers, examples, 3), np.int64)
    plans = Plans(sizes, windows, each(positions), each(rows), each(config.noise_pool, np.int32))
    contested, ranks, queue = np.zeros(groups, np.int64), each(groups, np.int32), each(table_rows, np.int32)
    copies = aligned_zeros(workers, min(rows, table_rows) if workers > 1 else 1, width)
    sharing = Sharing(each(groups), contested, ranks, copies, queue, each(workers))
    hidden, before = aligned_zeros(2, workers, BLOCK * width + _GAP)
    outputs = each(terms + BLOCK) + config.table  # a slot past the last is read too, so it must be a row
    signs, *by_slot = aligned_zeros(5, workers, terms + _GAP)
    signs[:] = np.where(np.arange(terms + _GAP) < config.pairs_per_step * BLOCK, 1, -1)
    scratch = Scratch(hidden, before, outputs, each(terms + BLOCK + FETCHED_INPUTS), signs, *by_slot)
    return Memory(plans, sharing, scratch, each(len(TALLY), float), each(1), np.zeros(_GAP, np.int64))


def aligned_zeros(*shape: int) -> Any:
    size = math.prod(shape)
    raw = np.zeros(size + CACHE_LINE // 4, np.float32)
    start = -raw.ctypes.data % CACHE_LINE // 4
    return raw[start : start + size].reshape(shape)
