import numpy as np
import pytest

import w2vgui
from w2vgui.experiments.runs import UNLIKE_LOSSES
from w2vgui.experiments.sweep import parse_grid, plan
from w2vgui.project.project import Section


@pytest.fixture(scope="module")
def table(sample_corpus):
    return w2vgui.sweep(sample_corpus, {"dim": [8, 32], "window": [2, 5]}, epochs=2)


def test_each_mix_has_one_thread_and_its_own_seed_and_repeats(table, sample_corpus):
    mixes = [
        (run.settings.dim, run.settings.window, run.settings.seed, run.settings.threads) for run in table
    ]
    assert mixes == [(8, 2, 1, 1), (8, 5, 2, 1), (32, 2, 3, 1), (32, 5, 4, 1)]
    alone = w2vgui.train(sample_corpus, blend=1, dim=32, window=2, epochs=2, seed=3, threads=1)
    assert np.array_equal(alone.vectors, w2vgui.model_of(table.runs[2]).vectors)
    benchmark = w2vgui.built_in_benchmarks()[0]
    assert table.runs[2].scores[benchmark.name] == w2vgui.evaluate(alone, benchmark).score


def test_unlike_losses_are_never_ranked(table, sample_corpus):
    assert table.loss_groups == ["A", "B", "A", "B"]
    assert "loss" not in table.measures
    assert UNLIKE_LOSSES in table.notes
    with pytest.raises(w2vgui.W2VError, match="only within a loss group"):
        table.ranked("held-out loss")
    for grid in ({"rule": ["word2vec", "lecture"]}, {"negative": [2, 3]}):
        assert not w2vgui.sweep(sample_corpus, grid, benchmarks=[], epochs=1, dim=4).losses_compare


def test_like_losses_are_and_a_failed_run_comes_last(sample_corpus):
    table = w2vgui.sweep(sample_corpus, {"lr": [10, 1e-5, 0.05]}, benchmarks=[], epochs=2)
    assert [run.settings.lr for run in table.ranked("loss")] == [0.05, 1e-5, 10]
    assert table.notes[0].startswith("lr=10.0 failed")


def test_a_plot_has_a_line_for_each_mix_of_the_other_settings(table):
    values, lines = table.series("dim", "seconds")
    assert values == ["8", "32"]
    assert lines["window=5"] == [(0, table.runs[1].measure("seconds")), (1, table.runs[3].measure("seconds"))]


def test_a_rule_brings_its_presets_and_a_swept_seed_is_kept(sample_corpus):
    planned = plan(sample_corpus.tokens, parse_grid(["rule=word2vec,lecture", "seed=7,7"]))
    assert [(each.noise, each.seed) for each in planned.values()] == [("frequency", 7), ("uniform", 7)]


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        (["dim"], "as in dim=50,100"),
        (["size=5"], "no setting called 'size'"),
        (["dim=5,big"], "whole number"),
        (["threads=1,2"], "one thread"),
        (
            [f"{name}={','.join(map(str, range(1, 12)))}" for name in ("dim", "window", "epochs")],
            "1,000, not 1331",
        ),
    ],
)
def test_a_bad_grid_is_refused_before_any_training(sample_corpus, entries, message):
    with pytest.raises(w2vgui.W2VError, match=message):
        plan(sample_corpus.tokens, parse_grid(entries))


def test_runs_are_kept_in_a_project(table, tmp_path):
    w2vgui.model_of(table.runs[0], keeping=table).save(tmp_path / "sweep.w2v")
    again = w2vgui.runs_of(w2vgui.load(tmp_path / "sweep.w2v"))
    assert again.records() == table.records()
    assert np.array_equal(again.runs[3].snapshot.outputs, table.runs[3].snapshot.outputs)


def test_a_damaged_list_is_reported(table, tmp_path):
    model = w2vgui.model_of(table.runs[0])
    model.project.sections["runs"] = Section({"runs": [{"name": "x"}]})
    model.save(tmp_path / "sweep.w2v")
    with pytest.warns(UserWarning, match="damaged.*list of runs"):
        assert not w2vgui.runs_of(w2vgui.load(tmp_path / "sweep.w2v"))
