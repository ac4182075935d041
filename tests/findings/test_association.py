"""The association test, against a calculation by hand and on lists dealt at random."""

import json
import statistics
from itertools import combinations

import numpy as np
import pytest

import w2vgui
from w2vgui.cli.main import main
from w2vgui.findings import association
from w2vgui.findings.association import permutation_p

# Against joy and pain, a word's association is (x - y) / its length.
VECTORS = "7 2\njoy 1 0\npain 0 1\nRose 4 3\ntulip 2 0\nlily 3 4\nwasp 0 5\nmoth 5 12\n"
FLOWERS, INSECTS = [0.2, 1, -0.2], [-1, -7 / 13]


@pytest.fixture
def path(tmp_path):
    (tmp_path / "imported.vec").write_text(VECTORS)
    return tmp_path / "imported.vec"


def test_imported_vectors_give_the_effect_and_p_worked_by_hand(path, capsys):
    lists = ["--targets", "rose, tulip lily rose", "wasp moth gnat", "--attributes", "joy", "pain"]
    assert main(["association", str(path), *lists, "--json", "-o", str(path.with_suffix(".w2v"))]) == 0
    result = json.loads(capsys.readouterr().out)
    effect = (statistics.mean(FLOWERS) - statistics.mean(INSECTS)) / statistics.stdev(FLOWERS + INSECTS)
    assert result["effect"] == pytest.approx(effect, abs=1e-4)
    assert (result["p"], result["exact"], result["missing"]) == (0.1, True, "gnat")
    assert [row["word"] for row in result["rows"]] == ["tulip", "Rose", "lily", "moth", "wasp"]
    assert sum(row["part"] for row in result["rows"]) == pytest.approx(effect, abs=1e-3)
    model = w2vgui.load(path.with_suffix(".w2v"))
    assert w2vgui.association(model, **model.findings[0].question).rows == model.findings[0].rows


@pytest.mark.parametrize(
    ("targets", "cause"),
    [(["rose", "gnat"], "none of the second"), (["rose", "Rose wasp"], "Both lists"), ("ab", "two lists")],
)
def test_lists_that_cant_be_tested_are_refused(path, targets, cause):
    with pytest.raises(w2vgui.W2VError, match=cause):
        w2vgui.association(w2vgui.load(path), targets, ["joy", "pain"])


def test_every_split_of_a_placebo_gives_each_p_once():
    scores = np.random.default_rng(0).normal(size=7)
    dealt = ([*first, *set(range(7)) - set(first)] for first in combinations(range(7), 4))
    assert sorted(permutation_p(scores[order], 4)[0] for order in dealt) == [n / 35 for n in range(1, 36)]


def test_random_splits_come_close_to_the_exact_p(monkeypatch):
    scores = np.random.default_rng(1).normal(size=18)
    exact, _ = permutation_p(scores, 9)
    monkeypatch.setattr(association, "SPLITS", 20_000)
    assert permutation_p(scores, 9) == (pytest.approx(exact, abs=0.01), False)


def test_json_has_each_word_s_cosines(path, tmp_path):
    model = w2vgui.load(path)
    w2vgui.save_finding(
        model, w2vgui.association(model, ["rose", "wasp"], ["joy", "pain"]), tmp_path / "a.json"
    )
    details = json.loads((tmp_path / "a.json").read_text(encoding="utf-8"))["details"]
    assert [detail["word"] for detail in details] == ["Rose", "wasp"] and "joy" in details[0]["remark"]
