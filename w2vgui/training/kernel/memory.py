"""What the compiled code is given, and how it lies in memory. One compiled kernel serves every setting.

    the table    | v and u of word 0 | of word 1 | … | n-grams |    rows are padded to whole vectors

    rows         | the output at each position | the inputs of each position | noise words |
                 0                           positions                   first_noise         end

    blocks       | POSITION | LOW | HIGH | WORD |    each is BLOCK numbers, one for each of a block's inputs

    a step's     | true pairs | own noise | shared noise |    and so is a slot
    slots

A position is a word that survived the thinning. A block's input at POSITION is paired with the others from
LOW up to HIGH, or with none if those are equal. A slot has one output for all the inputs, which is shared,
or one for each, which is its own. In a tile, which is skip-gram with shared noise, all slots are shared.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from w2vgui.compiled.instructions import CACHE_LINE
from w2vgui.compiled.lanes import REGISTERS

BLOCK = REGISTERS // 2  # inputs that take a step together
SLOT_BYTES = 4 * BLOCK
POSITION, LOW, HIGH, WORD = range(0, 4 * BLOCK, BLOCK)
BLOCK_BYTES = 4 * SLOT_BYTES
FETCHED_INPUTS = 256  # the most rows of the next block's inputs that are fetched ahead
TRUE_LOSS, NOISE_LOSS, PAIRS = TALLY = range(3)
# Numbers between one worker's buffer and the next's. The processor reads well ahead, and would
# keep taking the other core's cache lines.
_GAP = 4096 + 144


class Text(NamedTuple):
    ids: Any  # int32
    starts: Any  # int64; context never crosses one
    skipped: Any  # for each stretch between starts: whether it is held out


class Words(NamedTuple):
    """Word w's input is the mean of the rows bags[bag_starts[w] : bag_starts[w + 1]]."""

    keep: Any  # uint32 chance of surviving the thinning; the last entry serves all later words too
    noise: Any  # an alias table: uint32 rows of a chance, a word and its alias
    bag_starts: Any
    bags: Any
    heat: Any  # for each row: how hard one bundle pulls it
    nearness: Any  # a pair's weight in a tile, by its words' distance, which is 0 in the middle


class KernelConfig(NamedTuple):
    table: int  # the address of all rows
    row_bytes: int
    first_input: int  # the row of word 0's input vector; each later word's is 2 further
    first_output: int
    has_subwords: bool
    averages_context: bool  # CBOW
    window: int
    shrinks_window: bool
    block: int  # at most BLOCK
    spacing: int  # in positions, from one of a block's inputs to the next
    has_tiles: bool
    margin: int  # how far a tile's outputs reach past its inputs on each side
    padding: int  # unpaired positions at each end of a plan, so that no block reaches outside it
    band: int  # if not 0, a tile's first slots are its inputs' own words, with pairs at most this far apart
    steps_per_block: int
    true_slots: int  # in a step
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


class Buffers(NamedTuple):
    """Each array's first index is the worker."""

    # The plan for this round
    words: Any  # at each position
    lows: Any  # for each position, the first that it may be paired with
    highs: Any  # and the end of those, or 0 if it is only context
    blocks: Any
    repeats: Any  # for each block: how many of its words equal one picked at random from near its start
    bag_starts: Any  # for each position, where its inputs start in `rows`
    rows: Any  # listed as row numbers, then resolved to addresses in place
    noise_pool: Any
    # Sharing rows
    touched: Any  # a bit for each row of the table
    ranks: Any  # for each 64 bits, how many contested rows the worker touches before them
    copies: Any  # of those rows
    contested_before: Any  # as `ranks`, but counting all contested rows
    queue: Any  # the numbers of the contested rows that the worker is going through
    versions: Any  # the addresses of all copies of the row that it is merging
    # One block at a time
    parts: Any  # by slot: the addresses of the rows whose means are the inputs
    hidden: Any  # those means
    inputs: Any  # their addresses, or those of rows that are inputs alone
    outputs: Any  # addresses, by slot
    to_fetch: Any  # the addresses of rows that will be needed soon
    weights: Any  # by slot, as are the next two; those of noise are negative
    dots: Any
    slopes: Any
    # Results
    tally: Any  # the sums named in TALLY
    claimed: Any  # how many of the worker's phases some thread has taken on


# The kernel knows a worker as this record: the addresses of its buffers, and the sizes of its plan.
# Given the arrays themselves, it would take twice as long to compile.
_FIELDS = [*Buffers._fields, "block_count", "positions", "first_noise", "end"]
_WORKER = np.dtype({"names": _FIELDS, "formats": ["i8"] * len(_FIELDS), "itemsize": 8 * _GAP})
Worker = Any


class Memory(NamedTuple):
    buffers: Buffers
    workers: Any
    contested: Any  # a bit for each row that several workers touch
    finished: Any  # the number of phases that are done, over all workers


def allocate(table: Any, config: KernelConfig, schedule: Schedule, largest_bag: int) -> Memory:
    """Sized for the worst piece. Most of it is never touched, and so costs nothing."""
    workers, (table_rows, width) = schedule.workers, table.shape
    positions = (schedule.longest_piece + 2 * config.window) * schedule.bundle + 2 * config.padding + 1
    blocks = positions // config.block + 2 * config.spacing
    noise = blocks * config.steps_per_block * (config.shared_noise + config.block * config.own_noise)
    most_parts = largest_bag * (2 * config.window if config.averages_context else 1)
    rows = positions * (1 + largest_bag) + noise
    terms = BLOCK * (config.true_slots + config.own_noise + config.shared_noise)
    groups = table_rows // 64 + 1

    def each(size: int, kind: type = np.int64) -> Any:
        return np.zeros((workers, size + _GAP), kind)

    weights, dots, slopes = aligned_zeros(3, workers, terms + _GAP)
    buffers = Buffers(
        words=each(positions, np.int32),
        lows=each(positions, np.int32),
        highs=each(positions, np.int32),
        blocks=each(blocks * BLOCK_BYTES // 4, np.int32),
        repeats=each(blocks, np.float32),
        bag_starts=each(positions),
        rows=each(rows),
        noise_pool=each(config.noise_pool, np.int32),
        touched=each(groups),
        ranks=each(groups, np.int32),
        contested_before=each(groups, np.int32),
        copies=aligned_zeros(workers, min(rows, table_rows) if workers > 1 else 1, width),
        queue=each(table_rows, np.int32),
        versions=each(workers),
        parts=each(BLOCK * (most_parts + 1)),
        hidden=aligned_zeros(workers, 3 * BLOCK * width + _GAP),
        inputs=each(BLOCK),
        outputs=each(terms),
        to_fetch=each(3 * terms + 2 * BLOCK + FETCHED_INPUTS),
        weights=weights,
        dots=dots,
        slopes=slopes,
        tally=each(len(TALLY), float),
        claimed=each(1),
    )
    records = np.zeros(workers, _WORKER)
    for name, buffer in buffers._asdict().items():
        records[name] = [own.ctypes.data for own in buffer]
    return Memory(buffers, records, np.zeros(groups, np.int64), np.zeros(_GAP, np.int64))


def aligned_zeros(*shape: int) -> Any:
    size = math.prod(shape)
    raw = np.zeros(size + CACHE_LINE // 4, np.float32)
    start = -raw.ctypes.data % CACHE_LINE // 4
    return raw[start : start + size].reshape(shape)
