"""The real kernel against the readable update."""

import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from w2vgui.training.defaults import choose_settings
from w2vgui.training.engine import Engine
from w2vgui.training.kernel.memory import BLOCK
from w2vgui.training.kernel.plan import noise_set
from w2vgui.training.kernel.rng import alias_table
from w2vgui.training.kernel.step import CUT
from w2vgui.training.reference import update
from w2vgui.training.tables import Tables
from w2vgui.training.text import prepare_text

PLAIN = {"blend": 1, "min_count": 1, "sample": 0, "threads": 1, "held_out": 0, "epochs": 12}


def engine_for(tokens, length, **choices):
    """An engine whose rows are random, and about `length` long."""
    settings = choose_settings(tokens, **PLAIN | choices)
    words = prepare_text(tokens, settings.min_count)
    tables = Tables(words.vocabulary, settings, None)
    noise = np.random.default_rng(1).normal(size=(len(tables.rows), settings.dim))
    tables.rows[:, : settings.dim] = noise * length / np.sqrt(settings.dim)
    return Engine(words, tables, settings), tables.rows


def planned_rows(engine, rows, worker=0):
    plans = engine._memory.buffers
    return (plans.rows[worker, : engine._memory.workers[worker]["end"]] - rows.ctypes.data) // rows.strides[0]


def planned_blocks(engine, worker=0):
    """[block, input, (position, low, high)]"""
    plans = engine._memory.buffers
    blocks = plans.blocks[worker, : engine._memory.workers[worker]["block_count"] * 4 * BLOCK]
    return blocks.reshape(-1, 4, BLOCK)[:, :3].swapaxes(1, 2)


def planned_pairs(engine, block):
    """For each true pair: its step, its input's place in the block, its output's position and its weight."""
    config, nearness = engine.config, engine._words.nearness
    for i, (position, low, high) in enumerate(block):
        around = [p for p in range(low, high) if p != position]
        if config.averages_context:
            yield from [(0, i, position, 1.0)] * bool(around)
        elif config.has_tiles:
            for p in around:
                turn = (p - block[0, 0]) % config.steps_per_block
                yield turn, i, p, float(nearness[len(nearness) // 2 + p - position])
        else:
            yield from ((turn, i, p, 1.0) for turn, p in enumerate(around))


def replay(engine, table, rows, worker=0):
    """Trains `table` on a worker's last plan with the readable update, and returns the tally."""
    config, plans, lr = engine.config, engine._memory.buffers, engine.schedule.lr
    listed, bags = planned_rows(engine, rows, worker), plans.bag_starts[worker]
    noise, size = (
        listed[engine._memory.workers[worker]["first_noise"] :],
        config.own_noise or config.shared_noise,
    )
    tally, step = np.zeros(3), 0
    for block in planned_blocks(engine, worker):
        sources = {}
        for i, (position, low, high) in enumerate(block):
            given_words = set(range(low, high)) - {position} if config.averages_context else [position]
            if high - low > 1:
                sources[i] = [row for p in given_words for row in listed[bags[p] : bags[p + 1]]]
        before = {i: table[source].mean(axis=0) for i, source in sources.items()}
        inputs = before.copy()
        for turn in range(config.steps_per_block):
            old_inputs, old = inputs.copy(), table.copy()
            for _, i, target, weight in (pair for pair in planned_pairs(engine, block) if pair[0] == turn):
                drawn = noise[size * (step * config.block + i if config.own_noise else noise_set(step)) :]
                outputs = [listed[target], *drawn[:size]]
                moved = update([old_inputs[i]], old[outputs], lr, config.noise_per_pair / size, CUT)
                inputs[i] = inputs[i] - lr * weight * moved.input_gradient[0]
                np.add.at(table, outputs, -lr * weight * moved.output_gradient)
                tally += weight * np.array([moved.true_loss, moved.noise_loss, 1])
            step += 1
        for i, source in sources.items():
            np.add.at(table, source, inputs[i] - before[i])
    return tally


@pytest.mark.parametrize("rule", ["word2vec", "lecture"])
@pytest.mark.parametrize("model", ["skipgram", "cbow"])
@pytest.mark.parametrize(
    ("dim", "negative", "window"), [(1, 1, 1), (7, 2, 2), (9, 3, 4), (16, 5, 5), (100, 15, 10), (33, 7, 3)]
)
def test_the_kernel_follows_the_readable_update(tokens_of, rule, model, dim, negative, window):
    random = np.random.default_rng(dim)
    tokens = tokens_of([random.integers(300, size=random.integers(1, 30)) for _ in range(60)])
    subwords = dim == 33 and (rule, model) != ("lecture", "cbow")
    choices = {"dim": dim, "negative": negative, "window": window, "subwords": subwords, "lr": 0.001}
    engine, rows = engine_for(tokens, 1.0, rule=rule, model=model, **choices)
    start, expected = rows.astype(float), rows.astype(float)
    tally = engine.train(0)
    assert tally == pytest.approx(replay(engine, expected, rows), rel=2e-4)
    assert tally[2] > 20
    # An output that two inputs of a block share has moved a little before the second sees it.
    assert np.linalg.norm(rows - expected) < 3e-3 * np.linalg.norm(expected - start)
    assert not rows[:, dim:].any()


@pytest.mark.parametrize("rule", ["word2vec", "lecture"])
@pytest.mark.parametrize("length", [1.0, 4.5])  # the longer vectors have many dots past the cut
def test_with_no_row_met_twice_they_agree_exactly(tokens_of, rule, length):
    tokens = tokens_of(np.arange(8_000).reshape(-1, 2))
    engine, rows = engine_for(tokens, length, rule=rule, dim=21, window=1, negative=3, lr=0.2, epochs=1)
    expected = rows.astype(float)
    tally = engine.train(0)
    assert tally == pytest.approx(replay(engine, expected, rows), rel=1e-3)
    errors = np.abs(rows - expected).max(axis=1)
    assert np.count_nonzero(errors > 1e-5) <= 4  # the rare noise word that is drawn twice in a step


@pytest.mark.parametrize("workers", [2, 3, 7])
@pytest.mark.parametrize("choices", [{}, {"model": "cbow"}, {"subwords": True}, {"rule": "lecture"}])
def test_the_workers_changes_are_merged_as_numpy_merges_them(tokens_of, workers, choices):
    random = np.random.default_rng(workers)
    tokens = tokens_of(random.integers(600, size=(300, 20)))
    engine, rows = engine_for(tokens, 1.0, dim=21, window=2, lr=0.001, threads=workers, **choices)
    heat = engine._words.heat
    heat[:] = 10 ** random.uniform(-2, 2, len(rows))  # from a plain sum of the changes to their mean
    start = rows.astype(float)

    # At a rate of 0 the first round has the same plans, and they point at the table and not at copies.
    engine._run(engine.text, engine.schedule._replace(lr=0.0), 0, 1)
    alone = np.array([start] * workers)
    tally = sum(replay(engine, alone[worker], rows, worker) for worker in range(workers))
    copies = sum(np.isin(range(len(rows)), planned_rows(engine, rows, worker)) for worker in range(workers))
    share = np.minimum(1, (1 + heat) / (np.maximum(copies, 1) * heat))
    change = share[:, None] * (alone - start).sum(axis=0)

    assert engine._run(engine.text, engine.schedule, 0, 1) == pytest.approx(tally, rel=2e-4)
    for kind in (copies == 1, (copies > 1) & (share == 1), share < 1):  # in place, summed, and damped
        assert np.linalg.norm((rows - start - change)[kind]) < 3e-3 * np.linalg.norm(change[kind])
    assert (rows == start)[copies == 0].all()


@given(st.lists(st.integers(0, 60), min_size=1, max_size=12), st.integers(1, 7), st.integers(1, 5))
def test_an_epoch_meets_every_pair_once(tokens_of, lengths, window, threads):
    tokens = tokens_of([np.arange(length) % 17 for length in [2, *lengths]])
    engine, _ = engine_for(tokens, 0.1, rule="lecture", dim=4, window=window, threads=threads, epochs=2)
    pairs = sum(0 < abs(i - j) <= window for n in [2, *lengths] for i in range(n) for j in range(n))
    assert sum(engine.train(step)[2] for step in range(engine.schedule.steps)) == 2 * pairs


@pytest.mark.parametrize("choices", [{}, {"lr": 0.2}, {"noise": "uniform"}, {"model": "cbow"}], ids=str)
@pytest.mark.parametrize("window", [1, 4, 9])
def test_a_shrunk_window_meets_near_words_more_often(tokens_of, window, choices):
    engine, _ = engine_for(tokens_of([np.arange(400_000) % 500]), 0.1, dim=4, window=window, **choices)
    met, inputs = np.zeros(2 * window + 1), 0
    for step in range(3):
        engine.train(step)
        for block in planned_blocks(engine):
            inputs += np.count_nonzero(block[:, 2])
            for _, i, target, weight in planned_pairs(engine, block):
                position, low, high = block[i]
                others = np.arange(low, high) if engine.config.averages_context else target
                met[window + others - position] += weight
    chances = 1 - (np.abs(np.arange(-window, window + 1)) - 1) / window
    assert np.delete(met / inputs, window) == pytest.approx(np.delete(chances, window), abs=0.025)


@pytest.mark.parametrize("length", [2, 3, 6, 40])
@pytest.mark.parametrize("window", [2, 5, 8])
def test_tiles_give_short_passages_the_pairs_that_word2vec_does(tokens_of, window, length):
    engine, _ = engine_for(
        tokens_of(np.arange(600).reshape(-1, length)), 0.1, dim=4, window=window, epochs=300
    )
    engine.schedule = engine.schedule._replace(measured=1.0)
    pairs = sum(2 * (length - d) * (window + 1 - d) / window for d in range(1, min(length, window + 1)))
    met = sum(engine.train(step)[2] for step in range(engine.schedule.steps))
    assert met == pytest.approx(300 * 600 / length * pairs, rel=0.02)


@pytest.mark.parametrize("length", [2, 5, 64, 3000])
def test_the_sampled_loss_is_unbiased_for_any_passage_length(tokens_of, length):
    """Each place in a passage has words of its own, so a sample that favours some places shows."""
    tokens = tokens_of(np.tile(np.arange(length) % 64, (1_200_000 // length, 1)))
    engine, rows = engine_for(tokens, 2.0, rule="lecture", dim=4, window=2, negative=2, epochs=2)
    assert engine.schedule.measured < 1
    engine.schedule = engine.schedule._replace(lr=0.0)
    v, u = rows[::2].astype(float), rows[1::2].astype(float)
    passage = tokens.ids[:length]
    pairs = np.array(
        [
            (passage[i], passage[j])
            for i in range(length)
            for j in range(max(0, i - 2), min(length, i + 3))
            if i != j
        ]
    )
    true = np.logaddexp(0, -(v @ u.T))[tuple(pairs.T)].mean()
    noise = np.logaddexp(0, v @ u.T).mean(axis=1)[pairs[:, 0]].mean()
    tally = sum(engine.train(step) for step in range(10))
    assert tally[:2] / tally[2] == pytest.approx([true, noise], rel=0.02)


@given(st.lists(st.integers(0, 1000), min_size=1, max_size=40).filter(any))
def test_the_alias_table_keeps_each_chance(counts):
    chances = np.array(counts) / sum(counts)
    thresholds, words, aliases = (table := alias_table(chances)).T
    own = thresholds / 2**32
    total = np.bincount(words, own, len(table)) + np.bincount(aliases, 1 - own, len(table))
    assert total / len(table) == pytest.approx(chances, abs=1e-8)


OTHER_PROCESSOR = """
import sys, pytest, llvmlite.binding as llvm
from unittest.mock import patch
from numba import config
tests, lanes, triple, features, instruction = sys.argv[1:]
with patch.object(config, "CPU_FEATURES", features):  # LLVM splits vectors that are too wide for this machine
    from w2vgui.compiled.lanes import LANES
from w2vgui.training.kernel.rounds import work
assert LANES == int(lanes)
failed = pytest.main(["-q", "-p", "no:cacheprovider", tests, "-k", "follows or exactly or merged"])
code = work.inspect_llvm(work.signatures[0])
assert "llvm.x86" not in code
llvm.initialize_all_targets()
llvm.initialize_all_asmprinters()
module = llvm.parse_assembly(code)
machine = llvm.Target.from_triple(triple).create_target_machine(features=features)
module.triple, module.data_layout = machine.triple, str(machine.target_data)
assert instruction in machine.emit_assembly(module)
sys.exit(failed)
"""


@pytest.mark.parametrize(
    "processor",
    [
        ("8", "aarch64-unknown-linux-gnu", "+neon", "fmla"),
        ("16", "x86_64-unknown-linux-gnu", "+avx512f", "zmm"),
    ],
    ids=["arm", "avx512"],
)
def test_both_widths_of_vector_agree_and_compile(tmp_path, processor):
    plain_cpu = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "NUMBA_CACHE_DIR": str(tmp_path)}
    command = [sys.executable, "-c", OTHER_PROCESSOR, __file__, *processor]
    done = subprocess.run(command, env=os.environ | plain_cpu, capture_output=True)
    assert done.returncode == 0, done.stdout.decode() + done.stderr.decode()


@pytest.mark.parametrize("size", [3, 50, 5_000])
def test_shared_noise_words_follow_their_counts_to_the_power_of_three_quarters(tokens_of, size):
    counts = 20_000 // np.arange(1, size + 1)
    engine, rows = engine_for(tokens_of([np.repeat(np.arange(size), counts)]), 0.1, dim=2, lr=0.001)
    drawn = np.zeros(size)
    for step in range(200):
        engine.train(step)
        drawn += np.bincount(
            planned_rows(engine, rows)[engine._memory.workers[0]["first_noise"] :] // 2, None, size
        )
    assert drawn.cumsum() / drawn.sum() == pytest.approx(
        (counts**0.75).cumsum() / (counts**0.75).sum(), abs=0.01
    )


@pytest.mark.parametrize("size", [3, 50, 10_000])  # the largest draws through a pool
def test_the_lectures_noise_words_are_different_and_uniform(tokens_of, size):
    skewed = np.append(np.arange(size), np.zeros(50_000, int))
    engine, rows = engine_for(tokens_of([skewed]), 0.1, rule="lecture", dim=2, window=1)
    drawn = []
    for step in range(100):
        engine.train(step)
        drawn.append(planned_rows(engine, rows)[engine._memory.workers[0]["first_noise"] :] // 2)
    sets = np.sort(np.concatenate(drawn).reshape(-1, min(5, size)))
    assert (np.diff(sets) > 0).all()
    assert [np.mean(sets % 3 == 0), sets.mean() / (size - 1)] == pytest.approx([1 / 3, 1 / 2], abs=0.015)
