import math
import os

import numpy as np
import pytest

import w2vgui
from w2vgui.analysis.stability import Replicates, Stability, directions
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.corpus.reading import read_texts
from w2vgui.experiments.stability import resampled_runs
from w2vgui.experiments.units import units_of
from w2vgui.training.defaults import choose_settings
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.query import ask


@pytest.fixture(scope="module")
def text(passages_of_docstrings):
    return passages_of_docstrings[::3]


def test_a_planted_pair_is_stable(text, as_corpus):
    coin = np.random.default_rng(0)
    planted = [["zork" if w == "matrix" and coin.random() < 0.5 else w for w in words] for words in text]
    result = w2vgui.stability(as_corpus(planted), 6, blend=1)
    best = result.neighbours("zork")[0]
    assert (best.word, best.share, best.shaky) == ("matrix", 1.0, False)
    assert 0.4 < best.low < best.high < 1


def test_neighbours_in_shuffled_text_are_not(text, as_corpus):
    words = iter(np.random.default_rng(0).permutation([word for passage in text for word in passage]))
    model = w2vgui.train(as_corpus([[next(words) for _ in passage] for passage in text]), blend=1)
    result = w2vgui.stability(model, 10)
    rows = [row for word in model.words[:600:10] for row in result.of_query(word, model.neighbours(word))]
    assert np.mean([row.shaky for row in rows]) > 0.97
    assert np.mean([row.share for row in rows]) < 0.15


def test_results_fill_in_with_the_whole_vocabulary_and_repeat(sample_corpus):
    settings = choose_settings(sample_corpus.tokens, epochs=1)
    results = list(resampled_runs(sample_corpus, settings, 3))
    assert [result.runs for result in results] == [1, 2, 3]
    assert results[0].summary.startswith("1 of 3 runs")
    first, second, _ = results[-1].replicates.tables
    assert len(first) == sample_corpus.vocabulary.size_at(settings.min_count)
    assert not np.array_equal(first, second)
    *_, again = resampled_runs(sample_corpus, settings, 3)
    assert np.array_equal(again.replicates.tables[1], second)


def test_a_word_that_was_not_drawn_counts_against_its_neighbours(text, as_corpus):
    result = w2vgui.stability(as_corpus([*text[:500], ["zork", "grue"] * 20]), 12, epochs=5, blend=1)
    assert result.of_query("zork", ["grue"], 10)[0].share == 0.5


def test_stable_answers_turn_up_in_the_other_half_and_shaky_ones_do_not(passages_of_docstrings, as_corpus):
    runs = [passages_of_docstrings[i : i + 10] for i in range(0, len(passages_of_docstrings), 10)]
    halves = ([passage for run in runs[k::4] for passage in run] for k in (0, 2))
    model, other = (w2vgui.train(as_corpus(half), blend=1) for half in halves)
    check, found = w2vgui.stability(model, 8), {True: [], False: []}
    for word in filter(other.__contains__, model.words[50:350:5]):
        hits = model.neighbours(word)
        for (_, cosine), row in zip(hits, check.of_query(word, hits), strict=True):
            assert row.low <= cosine <= row.high
            found[row.shaky].append(row.word in dict(other.neighbours(word)))
    assert len(found[False]) > 50
    assert np.mean(found[False]) > 3 * np.mean(found[True])


def test_a_check_is_saved_with_the_project_and_not_made_again(cli, sample_corpus, tmp_path, monkeypatch):
    path = tmp_path / "model.w2v"
    w2vgui.train(sample_corpus, epochs=1, blend=1).save(path)
    first = cli("stability", path, "--word", "king", "--runs", 3)
    assert "The check is saved in model.w2v" in first.err
    assert "saved" not in cli("stability", path, "--word", "king", "--runs", 2).err
    monkeypatch.setattr("w2vgui.experiments.stability.trained", None)
    assert cli("stability", path, "--word", "king", "--runs", 3).out == first.out
    assert cli("report", path, "-q", "king", "-o", tmp_path / "report.html").code == 0
    assert "3 runs on random halves" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_read_only_project_still_gets_its_answer(cli, short_story, tmp_path, monkeypatch):
    path = tmp_path / "model.w2v"
    w2vgui.train(short_story, epochs=1, blend=1).save(path)
    before = path.read_bytes()
    monkeypatch.setattr("os.access", lambda _, mode, **__: mode != os.W_OK)  # root may write any file
    outcome = cli("stability", path, "--word", "king", "--runs", 2, "-n", 3)
    assert (outcome.code, len(outcome.rows), path.read_bytes()) == (0, 3, before)
    assert "not saved" in outcome.err
    assert "read-only" in outcome.err


def test_what_another_program_saves_during_the_check_is_kept(cli, short_story, tmp_path, monkeypatch):
    path = tmp_path / "model.w2v"
    ours, theirs = (w2vgui.train(short_story, epochs=1, blend=1, seed=seed) for seed in (1, 2))
    ours.save(path)

    def interrupted(*arguments):
        theirs.save(path)
        return resampled_runs(*arguments)

    monkeypatch.setattr("w2vgui.api.experiments.resampled_runs", interrupted)
    outcome = cli("stability", path, "--word", "king", "--runs", 2, "-n", 3)
    assert (outcome.code, len(outcome.rows)) == (0, 3)
    assert "changed by another program" in outcome.err
    assert np.array_equal(w2vgui.load(path).vectors, theirs.vectors)


ANGLES = (0, 20, 40, 60, 180)


@pytest.fixture
def turning():
    """In five runs `b` stands at ANGLES from `a`, and at 30 degrees in the model. Ten fillers stand at 90."""
    vocabulary = Vocabulary(["a", "b", *"cdefghijkl"], np.full(12, 100))

    def vectors(degrees):
        angles = np.radians([0, degrees, *[90] * 10])
        return np.stack([np.cos(angles), np.sin(angles)], 1).astype(np.float32)

    tables = tuple(directions(vectors(degrees)) for degrees in ANGLES)
    return Stability(Embedding(vocabulary, vectors(30)), Replicates(tables, (), 5, "passages"))


def test_shares_and_intervals_by_hand(turning):
    known, unknown = turning.of_query("a", [("b", 0.9), ("zork", 0.1)])
    assert (known.share, known.shaky) == (0.8, False)
    reach = 1.645 * np.std(np.cos(np.radians(ANGLES)), ddof=1)
    assert (known.low, known.high) == pytest.approx((math.cos(math.radians(30)) - reach, 1), abs=0.005)
    assert (unknown.share, unknown.shaky, math.isnan(unknown.low)) == (0, True, True)


def test_shaky_fits_the_number_of_answers(turning):
    assert [row.shaky for row in turning.neighbours("a", 11)] == [False] * 11
    assert [turning.of_query("a", ["c"], n)[0].share for n in (1, 2)] == [0.2, 1]


def mean_reach(rng, by_text, by_seed):
    truth = np.linalg.qr(rng.normal(size=(200, 100)))[0].T.astype(np.float32)
    texts = [truth + rng.normal(0, by_text / 4, truth.shape) for _ in range(20)]
    tables = [directions(text + rng.normal(0, by_seed / 4, truth.shape)) for text in texts + texts[:4]]
    model = Embedding(Vocabulary([f"w{i}" for i in range(100)], np.full(100, 100)), truth)
    check = Stability(model, Replicates(tuple(tables[:20]), tuple(tables[20:]), 20, "passages"))
    words = model.vocabulary.words
    rows = [row for word in words[:25] for row in check.of_query(word, words[50:])]
    return np.mean([row.high - row.low for row in rows]) / 2


@pytest.mark.parametrize(("by_text", "by_seed"), [(0.05, 0.0), (0.05, 0.07), (0.03, 0.05)])
def test_an_interval_has_the_spread_of_the_text_and_not_of_the_seed(by_text, by_seed):
    # The seed's share is estimated, and one check's queries err together, so several checks are averaged.
    reach = np.mean([mean_reach(np.random.default_rng(seed), by_text, by_seed) for seed in range(4)])
    squared_length = 1 + 200 * (by_text**2 + by_seed**2) / 16  # of a noisy vector, which a cosine divides by
    assert reach == pytest.approx(1.645 * 2**0.5 * by_text / 4 / squared_length, rel=0.1)


def test_axis_intervals_by_hand(turning):
    low, high = turning.axis_intervals(["a", "c", "b"], "a - c")
    assert low[:2] == pytest.approx([0.5**0.5, -(0.5**0.5)], abs=1e-5) == high[:2]
    assert low[2] < 0 < high[2]
    assert np.isnan(turning.axis_intervals(["a"], "zork - c")).all()


@pytest.mark.parametrize(("query", "method"), [("a, b", "add"), ("a, c, d", "add"), ("a + c - d", "mul")])
def test_every_kind_of_interval_holds_its_estimate(turning, query, method):
    hits = ask(turning.model, query, 3, method=method).hits
    rows = turning.of_query(query, hits, method=method)
    assert all(row.low <= score <= row.high for row, (_, score) in zip(rows, hits, strict=True))


def test_the_unit_is_the_largest_that_there_is_enough_of():
    line = "one two three four five six seven eight"
    cases = {
        "documents": [(str(n), line) for n in range(30)],
        "passages": [("book", "\n\n".join([line] * 100)), *((str(n), line) for n in range(30))],
        "pieces of passages": [("run-on", " ".join([line] * 100))],
    }
    for kind, documents in cases.items():
        assert units_of(read_texts(documents, name=kind)).kind == kind
    with pytest.raises(w2vgui.W2VError, match="tiny has only 8 words"):
        units_of(read_texts([("tiny", line)], name="tiny"))
