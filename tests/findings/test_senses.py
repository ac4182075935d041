"""Senses, on a generated text in which "bank" has three, and "reed" one."""

import csv

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

import w2vgui
from w2vgui.api.uses import use_space
from w2vgui.cli.main import main
from w2vgui.findings import senses
from w2vgui.findings.senses import SenseGraph

SUBJECTS = ("river", "money", "plane", "farm")


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """The bank is a river's in half of its uses, and a plane's only from 1950."""
    rng, rows = np.random.default_rng(0), ["sense,year,text", "none,1900,bank"]
    for number in range(2400):
        subject, year = SUBJECTS[number % 4], 1900 + number // 24
        words = [subject + letter for letter in rng.choice(list("abcdefghijkl"), 13)]
        if rng.random() < {"river": 0.4, "money": 0.25, "plane": 0.3 * (year >= 1950), "farm": 0}[subject]:
            words[6] = "bank"
        elif subject == "river":
            words[6] = "reed"
        rows.append(f"{subject},{year},{' '.join(words)}")
    path = tmp_path_factory.mktemp("senses") / "lines.csv"
    path.write_text("\n".join(rows))
    return w2vgui.train(w2vgui.read_corpus(path), blend=1, dim=16, epochs=5, threads=1)


def agreement(rows):
    return adjusted_rand_score(*([row[key] for row in rows] for key in ("sense", "source_sense")))


@pytest.mark.parametrize("is_sampled", [False, True])
def test_planted_senses_are_found_counted_and_named_by_their_company(model, monkeypatch, is_sampled):
    if is_sampled:
        monkeypatch.setattr(senses, "_LINKED", 200)
        monkeypatch.setattr(senses, "_FITTED", 300)
    finding = w2vgui.senses(model, "Bank", by="year", at=1950)
    assert finding.summary["suggested"] == 3 and agreement(finding.rows) > 0.98
    parts = finding.detail("bank").parts
    assert [part.nearest[0][:5] for part in parts] == ["river", "money", "plane"]
    assert len(w2vgui.senses(model, "bank").chart.series[2].quotes) == parts[2].uses
    shares = np.array([series.values for series in finding.chart.series])
    assert shares.sum(axis=0) == pytest.approx([100, 100]) and shares[2, 0] == 0 < shares[2, 1]
    planes = [row["uses"] for row in finding.tables[2].records() if row["sense"] == parts[2].name]
    assert planes == [0, parts[2].uses]
    assert finding.notes == ("Left out 1 use with no known word nearby.",)


@pytest.mark.parametrize("uses", [20, 40, 100, 350])
def test_a_word_with_one_sense_comes_out_as_one(model, uses):
    space, rng = use_space(model), np.random.default_rng(uses)
    samples = (np.sort(rng.permutation(space.positions("reed"))[:uses]) for _ in range(5))
    assert [SenseGraph(space, positions).suggested for positions in samples] == [1] * 5
    assert "one sense" in w2vgui.senses(model, "reed").verdict


def test_names_replace_the_finding_join_senses_and_are_never_erased(model):
    model = w2vgui.Model(model.project, model.corpus)
    w2vgui.senses(model, "bank", k=3)
    before = len(model.findings)
    named = w2vgui.senses(model, "bank", k=3, names=["slope", "firm", "slope"])
    assert [row["sense"] for row in named.tables[1].records()] == ["slope", "firm"]
    assert len(model.findings) == before
    w2vgui.senses(model, "bank", k=3)
    assert model.findings[named.name] == named


def test_uses_that_are_all_alike_are_one_group(model):
    copies = w2vgui.read_texts(["rivera riverb bank riverc riverd"] * 40)
    assert w2vgui.senses(w2vgui.Model(model.project, copies), "bank").summary["senses"] == 1


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ({"k": 0}, "from 1 to"),
        ({"where": "year<1902"}, "need 20"),
        ({"k": 1, "names": ["a", "b"]}, "2 names for 1 sense"),
    ],
)
def test_a_question_that_has_no_answer_is_refused(model, question, cause):
    with pytest.raises(w2vgui.W2VError, match=cause):
        w2vgui.senses(model, "bank", **question)


def test_the_command_writes_a_row_for_each_use(model, tmp_path, capsys):
    model.save(project := tmp_path / "lines.w2v")
    outputs = ["-o", tmp_path / "uses.csv", "-o", tmp_path / "uses.png"]
    assert main(list(map(str, ["senses", project, "bank", "-k", 2, "--where", "year<1950", *outputs]))) == 0
    rows = list(csv.DictReader((tmp_path / "uses.csv").read_text("utf-8-sig").splitlines()))
    assert list(rows[0])[:7] == ["source", "sense", "before", "word", "after", "source_sense", "year"]
    assert {row["word"] for row in rows} == {"bank"} and agreement(rows) == 1
    assert "river" in capsys.readouterr().out
