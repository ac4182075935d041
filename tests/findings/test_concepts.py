import csv
import json
import re

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import w2vgui
from w2vgui.api.uses import use_space
from w2vgui.findings.concept import meaning_of
from w2vgui.findings.scores import Means, auc, spearman
from w2vgui.findings.search import search_finding

TOPICS = {
    "farm": ["wheat", "corn", "barley", "plough", "harvest", "barn", "farmer", "farming"],
    "sea": ["ship", "sail", "anchor", "wave", "harbour", "sailor", "mast", "tide"],
}
FILLERS = [f"plain{letter}" for letter in "abcdefghijklmnopqrstuvwx"]
DOCUMENTS = 60


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """Each line has one topic. The share of farming lines rises with the stars."""
    rng, path = np.random.default_rng(0), tmp_path_factory.mktemp("concepts") / "texts.csv"
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["text", "stars", "score", "year", "kind"])
        for number in range(DOCUMENTS):
            stars = number % 5 + 1
            topics = ["farm" if rng.random() < (stars - 1) / 4 else "sea" for _ in range(25)]
            lines = [" ".join(rng.choice(TOPICS[topic] * 3 + FILLERS, 12)) for topic in topics]
            writer.writerow([".\n".join(lines), stars, "x", 1900 + number, "land" if stars > 3 else "water"])
        writer.writerow(["An unheard remark stands here alone.", "", "x", "", ""])
    return path


@pytest.fixture(scope="module")
def model(table):
    return w2vgui.train(w2vgui.read_corpus(table), blend=1, dim=16, epochs=5, sample=0, threads=1)


def test_a_project_keeps_no_column_of_the_documents(model, tmp_path):
    finding = w2vgui.score(model, "wheat, ship")
    w2vgui.save_finding(model, finding, tmp_path / "now.csv")
    model.save(tmp_path / "model.w2v")
    assert "water" in (tmp_path / "now.csv").read_text()
    assert b"water" not in (tmp_path / "model.w2v").read_bytes()
    w2vgui.save_finding(w2vgui.load(tmp_path / "model.w2v"), finding.name, tmp_path / "later.csv")
    assert (tmp_path / "later.csv").read_text() == (tmp_path / "now.csv").read_text()


def test_every_document_gets_a_row_with_its_own_columns(model):
    rows = w2vgui.score(model, "wheat, farm*").rows
    assert len(rows) == DOCUMENTS + 1
    assert list(rows[0])[:7] == [
        "source",
        "words",
        "matches",
        "per_million",
        "score",
        "stars",
        "source_score",
    ]
    for document, row in enumerate(rows):
        count = len(re.findall(r"wheat|farm", model.corpus.document_text(document)))
        assert (row["matches"], row["per_million"]) == (count, pytest.approx(1e6 * count / row["words"]))
    assert rows[-1]["score"] is None
    assert max(row["score"] for row in rows[:-1:5]) < 0 < min(row["score"] for row in rows[4::5])


def test_scores_are_set_against_ratings_groups_and_years(model):
    assert w2vgui.score(model, "wheat - ship", by="stars").summary["spearman"] > 0.9
    finding = w2vgui.score(model, ["wheat"], against=["ship", "sail"], by="kind")
    rated = [(row["kind"] == "land", row["score"]) for row in finding.rows[:-1]]
    assert finding.summary["auc"] == pytest.approx(roc_auc_score(*zip(*rated, strict=True)))
    assert finding.summary["higher"] == finding.chart.labels[0] == "land"
    assert finding.chart.series[0].values[0] == pytest.approx(np.mean([s for is_land, s in rated if is_land]))
    assert "Left out 1 of 61 documents" in finding.notes[-1]
    highest, lowest = finding.details[0].parts
    assert {quote.word for quote in highest.quotes} <= set(TOPICS["farm"])
    assert {quote.word for quote in lowest.quotes} <= set(TOPICS["sea"])
    later = w2vgui.score(model, "wheat", by="year", where="year>=1920")
    assert (later.chart.shape, len(later.rows), later.chart.labels[0][:4]) == ("lines", 40, "1920")


def test_a_query_a_list_and_two_poles_agree(model):
    ways = [
        ("wheat + corn - ship - sail", ()),
        ("wheat corn", "ship, sail"),
        (["wheat", "corn"], ["ship", "sail"]),
    ]
    scores = [[row["score"] for row in w2vgui.score(model, a, against=b).rows[:-1]] for a, b in ways]
    assert np.allclose(scores, scores[0], atol=1e-4)
    assert "xyzzy" in w2vgui.score(model, "wheat xyzzy").notes[0]
    for wrong, message in [
        ("xyzzy", "not in the vocabulary"),
        ("corn - corn", "cancel"),
        ([], "at least one"),
    ]:
        with pytest.raises(w2vgui.W2VError, match=message):
            w2vgui.score(model, wrong)


def test_intervals_cover_the_true_mean_and_ties_count_half():
    groups = np.repeat(np.arange(4000), 5)
    means = Means.of(np.random.default_rng(0).normal(size=len(groups)), groups, 4000)
    assert 0.94 < np.mean((means.low < 0) & (means.high > 0)) < 0.96
    assert auc(np.array([0.0, 1, 1, 2]), np.array([False, False, True, True])) == 0.875
    assert spearman(np.array([1.0, 5, 9]), np.array([3.0, 2, 1])) == pytest.approx(-1)


def test_suggestions_keep_to_the_topic_and_never_repeat_a_decision(model):
    found = w2vgui.suggest(model, "wheat farm*", reject=["corn"], n=4)
    assert {row["suggestion"] for row in found} == {"barley", "plough", "harvest", "barn"}
    assert all(row["word"] == row["suggestion"] for row in found)


def test_an_axis_names_its_odd_pair_and_warns_if_it_separates_documents(model):
    axis = w2vgui.check_axis(model, "wheat corn barn plaina", "ship sail mast plainb")
    assert axis.summary["odd_pair"] == "plaina – plainb"
    assert "share a direction" in axis.verdict
    assert "mostly separates documents" in axis.notes[0]
    assert w2vgui.check_axis(model, "wheat corn", "ship").summary["agreement"] is None
    with pytest.raises(w2vgui.W2VError, match="Both ends"):
        w2vgui.check_axis(model, "wheat corn", "ship Corn")


def test_search_finds_passages_without_the_word_and_obeys_the_filter(model):
    found = w2vgui.search(model, "An anchor, they said, is heavy!", 40, where="stars=4")
    texts = [model.corpus.passage_words(line.passage) for line in found.passages]
    assert {model.corpus.column("stars")[line.document] for line in found.passages} == {"4"}
    assert not any(set(words) & set(TOPICS["farm"]) for words in texts)
    assert any("anchor" not in words for words in texts)
    assert {row["word"] for row in w2vgui.search(model, "farm* - ship")} <= set(TOPICS["farm"])
    with pytest.raises(w2vgui.W2VError, match="wheat"):
        w2vgui.search(model, "whaet - ship")


def test_a_sentence_is_summed_as_a_passage_is(model):
    space, words = use_space(model), model.corpus.passage_words(0)
    rows = space.rows[[model.corpus.vocabulary.index[word] for word in words]]
    own = (space.table[rows] - space.weights[rows, None] * space.mean_word).sum(axis=0)
    assert meaning_of(space, " ".join(words)).direction == pytest.approx(own / np.linalg.norm(own), abs=1e-5)


def test_a_search_that_finds_nothing_says_why(model):
    text = w2vgui.Model(model.project, w2vgui.read_texts([("a", "ship anchor"), ("b", "qq zz")]))
    space = use_space(text)
    finding = search_finding(space, meaning_of(space, "ship"), 5, np.array([1]), {"text": "ship"})
    assert finding.rows == [] and finding.verdict.startswith("No passage was found")


def test_only_an_opposite_pole_has_lowest_passages(model):
    one, two = (w2vgui.score(model, "ship", against=against) for against in ("", "wheat"))
    assert [one.tables[-1].title, two.tables[-1].title] == ["Highest", "Lowest"]


@pytest.mark.parametrize("seed", range(5))
def test_phrases_and_wildcards_match_as_a_regular_expression_would(seed):
    rng = np.random.default_rng(seed)
    texts = [" ".join(rng.choice(["tax", "taxes", "of", "state", "syntax"], 9)) for _ in range(40)]
    corpus = w2vgui.read_texts(texts)
    for entry in ["Tax*", "*tax", "tax* of state", '"of state"', "of * tax"]:
        pattern = re.compile(rf"\b{entry.strip(chr(34)).lower()}\b".replace("*", r"\w*"))
        expected = [match for text in texts for match in pattern.findall(text)]
        if expected:
            assert [line.word for line in w2vgui.passages(corpus, entry, 999)] == expected


def test_a_phrase_is_found_across_joined_words_and_a_use_counts_once():
    corpus = w2vgui.read_texts(
        ["the secretary of_state spoke", "the Secretary of State", "secretary of", "state"]
    )
    assert len(w2vgui.matches(corpus, "secretary of state").positions) == 2
    assert len(w2vgui.matches(corpus, ["secretary of state", "secretary"]).positions) == 3


def test_the_commands(model, cli, tmp_path):
    model.save(project := tmp_path / "m.w2v")
    out = tmp_path / "scores.csv"
    assert "AUC" in cli("score", project, "wheat - ship", "--by", "kind", "-o", out).err
    assert len(out.read_text(encoding="utf-8-sig").splitlines()) == DOCUMENTS + 2
    passages = json.loads(cli("score", project, "wheat", "--passages", "--where", "year=1901", "--json").out)
    assert [row["passage"] for row in passages] == list(range(1, 26))
    assert "no list" in cli("score", project, "--list", "Farm").err
    assert len(json.loads(cli("search", project, "a", "ship", "-n", 3, "--json").out)) == 3
    assert (
        "pairs agree"
        in cli("suggest", project, "wheat", "corn", "--against", "ship", "--against", "sail").err
    )
    assert "of 12 documents" in cli("passages", project, "farm*", "--where", "stars=5").err
    assert "separates documents" in cli("axes", project, "-x", "wheat - ship").err
