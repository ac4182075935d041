import json

import pytest

import w2vgui


@pytest.fixture(scope="module")
def folder(tmp_path_factory, sample_corpus):
    """Three dated files. In the last, `king` and `of` have changed places."""
    folder = tmp_path_factory.mktemp("dated")
    for position, year in enumerate((1800, 1900, 2000)):
        swaps = {"king": "of", "of": "king"} if year == 2000 else {}
        passages = map(sample_corpus.passage_words, range(position, sample_corpus.tokens.passage_count, 3))
        lines = (" ".join(swaps.get(word, word) for word in words) for words in passages)
        (folder / f"{year}.txt").write_text("\n\n".join(lines))
    return folder


def test_stability(cli, folder):
    words = ("--word", "king", "--word", "of")
    outcome = cli("stability", folder / "1800.txt", *words, "--runs", 4, "-n", 3, "--blend", 1)
    assert [row[0] for row in outcome.rows] == ["king"] * 3 + ["of"] * 3
    assert outcome.rows[0][2] == "1.0000"
    assert outcome.rows[0][5] == "stable"
    assert "4 runs on random halves of the passages" in outcome.err


def test_stability_on_an_axis(cli, folder):
    asked = ("--word", "queen", "--word", "king", "--axis", "she - he")
    outcome = cli("stability", folder / "1800.txt", *asked, "--runs", 4, "--blend", 1, "--json")
    queen, king = json.loads(outcome.out)
    assert king["high"] < queen["low"]


def test_compare_two_corpora(cli, folder, tmp_path):
    sides = folder / "1800.txt", folder / "2000.txt"
    outcome = cli("compare", *sides, "--controls", 3, "--blend", 1, "--plot", tmp_path / "c.svg")
    assert len(outcome.rows) == 20
    assert {row[0] for row in outcome.rows[:2]} == {"king", "of"}
    assert [float(row[1]) > 0 for row in outcome.rows] == [float(row[7]) <= 0.05 for row in outcome.rows]
    assert ">king<" in (tmp_path / "c.svg").read_text("utf-8")


def test_compare_two_models(cli, folder, tmp_path):
    w2vgui.train(folder / "1800.txt", blend=1).save(tmp_path / "a.w2v")
    w2vgui.train(folder / "2000.txt", dim=30, blend=1).export(tmp_path / "b.vec", "word2vec-text")
    outcome = cli("compare", tmp_path / "a.w2v", tmp_path / "b.vec", "-n", 2)
    assert {row[0] for row in outcome.rows} == {"king", "of"}
    assert "no control" in outcome.err
    beside = cli("compare", tmp_path / "a.w2v", tmp_path / "b.vec", "--word", "king")
    assert [row[1] for row in beside.rows] == ["a.w2v", "b.vec"]
    assert "models with models" in cli("compare", tmp_path / "a.w2v", folder / "1800.txt").err


def test_compare_periods(cli, folder, tmp_path):
    by_date = "compare", folder, "--by", "date", "--blend", 1
    ranked = cli(*by_date, "--at", 1950, "--controls", 3, "-n", 2)
    assert {row[0] for row in ranked.rows} == {"king", "of"}
    followed = cli(*by_date, "--word", "king", "--plot", tmp_path / "k.png")
    assert [row[1] for row in followed.rows] == ["1800", "1900", "2000"]
    assert int(followed.rows[0][3]) == len((folder / "1800.txt").read_text().split())
    early, middle, late = (set(row[6].split()) for row in followed.rows)
    assert len(early & middle) > len(early & late)


def test_sweep(cli, folder, tmp_path):
    outputs = ("-o", tmp_path / "s.w2v", "--plot", tmp_path / "s.svg")
    outcome = cli(
        "sweep",
        folder,
        "--set",
        "dim=4,8",
        "--set",
        "sample=1e-5,0",
        "--epochs",
        1,
        "--sort",
        "loss",
        *outputs,
    )
    assert [row[:2] for row in outcome.rows] == [["4", "1e-05"], ["4", "0.0"], ["8", "1e-05"], ["8", "0.0"]]
    assert "Not sorted by loss" in outcome.err
    assert len(w2vgui.runs_of(w2vgui.load(tmp_path / "s.w2v"))) == 4
    assert "sample=0.0" in (tmp_path / "s.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("stability", "--word", "kinng"), "Close spellings: king"),
        (("stability", "--word", "king", "--runs", "1"), "from 2 to 1,000"),
        (("compare",), "split one corpus with --by"),
        (("compare", "--by", "date"), "two sides, not 3 (1800, 1900, 2000)"),
        (("sweep", "--set", "min_count=9999999"), "Every run failed"),
        (("sweep", "--set", "dim=4", "--scheduler", "tcp://"), "not a scheduler's address"),
    ],
)
def test_mistakes_get_one_message(cli, folder, arguments, message):
    outcome = cli(arguments[0], folder, *arguments[1:])
    assert (outcome.code, outcome.out) == (1, "")
    assert message in outcome.err


def test_an_input_is_never_overwritten(cli, folder):
    assert "is not a project" in cli("sweep", folder, "--set", "dim=4", "-o", folder / "1800.txt").err
