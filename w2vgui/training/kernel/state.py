"""What the compiled code is given. One compiled kernel serves every setting."""

from typing import Any, NamedTuple

BLOCK = 8  # inputs that take a step together
FETCHED_INPUTS = 256  # the most rows of the next block's inputs that are fetched ahead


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


class Recipe(NamedTuple):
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
    """An epoch is cut into pieces. In each round, every lane trains on a bundle of them."""

    seed: int
    lanes: int
    bundle: int
    pieces: int  # in an epoch
    stride: int  # from one piece to the next, so that the text is read in a scattered order
    jobs: int  # pieces in all epochs
    lr: float
    measured: float  # the share of blocks whose loss is measured


class Lanes(NamedTuple):
    """Working memory, with a row for each lane."""

    sizes: Any  # of the plan: its examples, its first input, its first noise word, and its end
    examples: Any  # [position, first of its window, end of its window]
    bag_starts: Any  # for each position, where its input's rows start in `rows`
    rows: Any  # outputs by position, inputs, then noise: first as row numbers, then as addresses
    touched: Any  # a bit for each row of the table
    contested: Any  # one set of bits for all lanes: the rows that several touch
    ranks: Any  # for each 64 bits, how many contested rows the lane touches before them
    copies: Any  # of those rows
    queue: Any  # the numbers of rows that wait to be copied or merged; while planning, the noise pool
    hidden: Any  # a block's inputs, and their values before its steps
    own: Any  # the addresses of a step's outputs: [slot, input]
    terms: Any  # a step's signs, weights, dots and slopes: [which, slot × BLOCK + input]
    tally: Any  # float64: true loss, noise loss, pairs
    turns: Any  # the counters by which threads take turns
