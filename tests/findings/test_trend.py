"""Words through time, on a generated text in which one word changes its subject."""

import json
from dataclasses import replace

import numpy as np
import pytest

import w2vgui
from w2vgui.cli.main import main
from w2vgui.core.errors import W2VError
from w2vgui.corpus.documents import Catalogue
from w2vgui.findings.differences import UnitMeans
from w2vgui.findings.drift import distance
from w2vgui.findings.jackknife import Mean
from w2vgui.findings.periods import periods_of

SUBJECTS = {
    name: [f"{name}{letter}" for letter in "abcdefghijklmno"] for name in ("farm", "army", "bank", "ship")
}
STEADY = [words[i] for words in SUBJECTS.values() for i in (3, 4, 5)]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """The mouse goes from the farm to the bank. The radio comes late, and the dodo is rare."""
    rng, rows = np.random.default_rng(0), ["speaker,year,text"]
    for year in range(1900, 2000):
        lines = []
        for subject in rng.choice(list(SUBJECTS), 30):
            words = rng.choice(SUBJECTS[subject], 8).tolist()
            if subject == ("bank" if rng.random() < (year - 1900) / 100 else "farm") and rng.random() < 0.5:
                words[4] = "mouse"
            if subject == "ship" and year >= 1960:
                words[0] = "radio"
            lines.append(" ".join(words + ["dodo"] * (year % 25 == 0 and not lines)))
        rows.append(f'Speaker {chr(65 + (year - 1900) // 4)},{year},"{chr(10).join(lines)}"')
    path = tmp_path_factory.mktemp("trend") / "talks.csv"
    path.write_text("\n".join(rows))
    return w2vgui.train(w2vgui.read_corpus(path, line_ends="break"), blend=1, dim=16, epochs=3, threads=1)


def column(finding, key, word="mouse"):
    return [row[key] for row in finding.rows if row["word"] == word]


@pytest.mark.parametrize("question", [{}, {"toward": "banka - farma"}, {"unit": "speaker"}])
def test_a_planted_drift_stands_clear_of_the_band_and_a_steady_word_does_not(model, question):
    finding = w2vgui.trend(model, ["mouse", "armyd"], **question)
    assert column(finding, "period") == [f"{year}–{year + 19}" for year in range(1900, 2000, 20)]
    assert column(finding, "position") == sorted(column(finding, "position"))
    assert column(finding, "standing")[-2:] == ["above", "above"]
    assert column(finding, "standing", "armyd") == [None, *["overlaps"] * 4]
    assert sum(column(finding, "uses")) == model.corpus.vocabulary.count("mouse")


def test_each_period_has_its_own_nearest_words_and_passages(model):
    first, *_, last = w2vgui.trend(model, "mouse").detail("mouse").parts
    assert ({word[:4] for word in first.nearest}, {word[:4] for word in last.nearest}) == ({"farm"}, {"bank"})
    assert all(int(quote.source.split(", ")[1]) >= 1980 and quote.word == "mouse" for quote in last.quotes)
    assert len(last.quotes) == 3


def test_with_dates_dealt_at_random_steady_words_stay_at_zero(model):
    corpus, rng, rows = model.corpus, np.random.default_rng(1), []
    for _ in range(4):
        columns = corpus.catalogue.columns | {"year": rng.permutation(corpus.column("year")).tolist()}
        dealt = w2vgui.Model(
            model.project, replace(corpus, catalogue=Catalogue(corpus.catalogue.names, columns))
        )
        rows += [row for row in w2vgui.trend(dealt, STEADY, at=[1905, 1910, 1950]).rows if row["standing"]]
    distances = np.array([row["position"] for row in rows])
    assert len(rows) > 100
    assert abs(distances.mean()) < 0.01
    assert np.mean([row["low"] <= 0 <= row["high"] for row in rows]) >= 0.9
    assert np.mean([row["standing"] == "overlaps" for row in rows]) >= 0.98


def test_few_noisy_uses_add_nothing_to_the_distance():
    rng = np.random.default_rng(0)

    def mean_use(direction):
        counts = rng.integers(1, 4, 6)
        noise = rng.normal(0, 0.1, (6, 64)) / np.sqrt(counts)[:, None]
        own = UnitMeans(np.arange(6), counts, 0.5 * np.eye(64)[direction] + noise)
        return Mean.of(own.means, own.weights)

    same, unrelated = (np.mean([distance(mean_use(0), mean_use(i)) for _ in range(300)]) for i in (0, 1))
    assert (same, unrelated) == pytest.approx((0, 1), abs=0.03)


def test_a_late_word_starts_late_and_a_rare_one_gets_no_number(model):
    finding = w2vgui.trend(model, ["radio", "dodo"])
    assert column(finding, "position", "radio")[:4] == [None, None, None, 0]
    assert column(finding, "position", "dodo") == [None] * 5
    assert "“dodo” has too few uses" in finding.verdict
    assert [series.name for series in finding.chart.series] == ["radio"]


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ({"by": "speaker"}, "no dates or numbers"),
        ({"at": 2050}, "fewer than two periods"),
        ({"where": "year=1950"}, "fewer than two periods"),
        ({"unit": "author"}, "no column 'author'"),
        ({"toward": "banka - banka"}, "cancel out"),
    ],
)
def test_a_question_that_cannot_be_answered_says_why(model, question, message):
    with pytest.raises(W2VError, match=message):
        w2vgui.trend(model, "mouse", **question)


def test_the_command_filters_a_project_and_keeps_the_finding_in_it(model, tmp_path, capsys):
    model.save(path := str(tmp_path / "talks.w2v"))
    flags = ["--by", "year", "--at", "1970", "--where", "year>=1940", "--json", "-o", path]
    assert main(["trend", path, "mouse", *flags]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert list(rows[0])[:6] == ["word", "period", "uses", "position", "low", "high"]
    assert [row["period"] for row in rows] == ["before 1970", "from 1970"]
    assert w2vgui.load(path).findings[-1].rows == rows


@pytest.mark.parametrize(
    ("cells", "names"),
    [
        ([1, 2, 3], ["1", "2", "3"]),
        ([1811, 1851, 1899], ["1811", "1851", "1899"]),
        ([f"2020-0{month}-15" for month in range(1, 7)], ["2020-01 to 2020-03", "2020-04 to 2020-06"]),
        (["2020-03-01", "2020-03-02"], ["2020-03-01", "2020-03-02"]),
        (["2019", "2020-03-02", "2021-05"], ["2019", "2020", "2021"]),
    ],
)
def test_automatic_periods_suit_the_span(cells, names):
    corpus = w2vgui.read_texts(["a few words"] * len(cells))
    corpus = replace(corpus, catalogue=Catalogue(corpus.catalogue.names, {"when": list(map(str, cells))}))
    assert periods_of(corpus, "when", (), np.ones(len(cells), bool)).names == names


def test_several_words_get_one_verdict_and_each_its_own_beside_its_passages(model):
    finding = w2vgui.trend(model, ["mouse", "armyd"])
    assert "the use of “mouse” has clearly changed" in finding.verdict and "armyd" not in finding.verdict
    assert "“mouse” moved clearly farther than words of like frequency" in finding.verdict
    assert "“mouse” clearly changed" in finding.detail("mouse").remark
    assert "“armyd” did not clearly change" in finding.detail("armyd").remark
