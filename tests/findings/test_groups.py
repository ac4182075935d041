from dataclasses import replace

import numpy as np
import pytest

import w2vgui
from w2vgui.analysis.evidence.uses import spread
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.corpus.joining import joined
from w2vgui.corpus.stop_words import ENGLISH
from w2vgui.findings.differences import Scores, UnitMeans, deals
from w2vgui.findings.finding import Column
from w2vgui.findings.showing import question_in_words
from w2vgui.findings.units import bundled, units_of
from w2vgui.project.project import Project
from w2vgui.vectors.embedding import Embedding

WORDS = [f"w{n}" for n in range(60)]
QUICK = {"dim": 16, "epochs": 1, "blend": 1}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """Eight speakers. “bank” keeps other company in each party, and “pet” with each speaker."""
    rng, rows = np.random.default_rng(0), ["party,speaker,year,coin,text"]
    for number in range(64):
        speaker, party = number // 8, number // 32
        words = list(rng.choice(WORDS, 300))
        for place in range(10, 290, 70):
            words[place : place + 2] = "bank", ("river", "money")[party]
            words[place + 30 : place + 32] = "pet", WORDS[speaker]
        coin = rng.choice(["heads", "tails"])
        about = f"{('Whig', 'Tory')[party]},Sir {'ABCDEFGH'[speaker]},{1800 + number},{coin}"
        rows.append(f"{about},{' '.join(words)}{' rare' * (number % 16 == 0)}")
    path = tmp_path_factory.mktemp("groups") / "speeches.csv"
    path.write_text("\n".join(rows))
    corpus = w2vgui.read_corpus(path, column="text")
    vectors = rng.standard_normal((len(corpus.vocabulary), 32)).astype(np.float32)
    return w2vgui.Model(
        Project(Embedding(Vocabulary(corpus.vocabulary.words, corpus.vocabulary.counts), vectors)), corpus
    )


def test_the_ranking_has_the_discoveries_first_by_effect_and_the_rest_by_p(model):
    changes = w2vgui.compare(model, by="party").changes(0)
    found = [each for each in changes if each.q <= 0.05]
    assert {"bank", "pet"} <= {each.word for each in found}
    assert [each.change > 0 for each in changes] == [each.q <= 0.05 for each in changes]
    assert changes[: len(found)] == sorted(found, key=lambda each: -each.distance)
    assert changes[len(found) :] == sorted(changes[len(found) :], key=lambda each: each.p)
    assert changes[0][4:6] == (128, 128)


def test_a_chosen_word_has_the_numbers_of_the_ranking_and_its_own_company(model):
    ranked = {each.word: each for each in w2vgui.compare(model, by="party", only=["Whig", "Tory"]).changes(0)}
    comparison = w2vgui.compare(model, by="party", only=["whig", "tory"], words=["Bank", "w40", "rare"])
    bank, plain, rare = comparison.finding.rows
    for row in (bank, plain):
        assert row["distance"] == pytest.approx(ranked[row["word"]].distance, abs=1e-5)
        assert row["p"] == pytest.approx(ranked[row["word"]].p, abs=0.002)
    assert 0 < bank["low"] < bank["distance"] < bank["high"]
    assert (rare["distance"], rare["p"], rare["first_count"]) == (None, None, 2)
    assert "too few uses of “rare”" in comparison.verdict
    whig, tory = comparison.follow("bank")
    assert (whig.neighbours[0][0], tory.neighbours[0][0]) == ("river", "money")
    assert whig.passages[0].after.startswith(" river")


def test_a_habit_of_each_speaker_is_no_difference_between_parties(model):
    by_document, by_speaker = (
        w2vgui.compare(model, by="party", unit=unit, words="pet") for unit in (None, "Speaker")
    )
    assert by_document.difference("pet").p <= 0.05 < by_speaker.difference("pet").p
    assert by_speaker.difference("bank").p <= 0.05
    for comparison in (by_document, by_speaker):
        assert "shuffling 64 documents" in comparison.verdict
        assert "shuffling each speaker whole (8 units)" in comparison.verdict.lower()
        assert "may lie with one speaker or another" in comparison.verdict.lower()
    assert by_document.finding.rows[0]["other_p"] == by_speaker.difference("pet").p
    assert "repeated, shuffling each speaker whole" in by_document.finding.method
    assert "may lie with" not in w2vgui.compare(model, by="party", words="bank").verdict
    few = w2vgui.compare(model, by="party", where=["year>=1816", "year<1848"], unit="speaker")
    assert few.changes() == []
    assert "only 2 and 2 values of speaker" in few.verdict


def test_a_word_that_neither_group_uses_gets_no_number(model):
    comparison = w2vgui.compare(model, by="year", at=1808, where=["year>1800", "year<1816"], words="rare")
    assert comparison.difference("rare").p is None
    assert "too few uses" in comparison.verdict


def test_groups_that_differ_in_date_say_so(model):
    assert "1847 for Tory and 1815 for Whig" in w2vgui.compare(model, by="party", words="bank").notes[0]
    assert not w2vgui.compare(model, by="year", at=1832, words="bank").notes


def test_groups_made_by_a_coin_show_nothing(model):
    comparison = w2vgui.compare(model, by="coin", controls=20)
    assert "none of 64 words differs" in comparison.verdict
    assert "Of 20 placebos" in comparison.verdict
    assert "speaker" not in comparison.verdict


@pytest.mark.parametrize("sizes", [(30, 30), (8, 52)])
@pytest.mark.parametrize("effect", [0, 1])
def test_p_values_and_intervals_keep_their_word(sizes, effect):
    rng, in_second = np.random.default_rng(0), np.repeat([False, True], sizes)
    words = []
    for _ in range(300):
        counts = rng.geometric(0.3, 60)
        means = rng.standard_normal((60, 20)) * np.sqrt(0.1 + 1 / counts)[:, None]
        means[in_second, 0] += effect
        words.append(UnitMeans(np.arange(60), counts, means))
    distance, low, high = np.transpose([word.effect(in_second) for word in words])
    assert distance.mean() == pytest.approx(effect, abs=0.1)
    assert 0.9 <= np.mean((low <= effect) & (effect <= high)) <= 0.985
    small = np.mean(Scores.of(words, deals(in_second)).p_values() <= 0.05)
    assert small > 0.3 if effect else 0.02 <= small <= 0.08


def test_two_texts_share_a_model_and_are_shuffled_in_blocks(sample_corpus):
    passages = list(map(sample_corpus.passage_words, range(3000)))
    swaps = {"king": "of", "of": "king"}
    first = w2vgui.read_texts("\n\n".join(map(" ".join, passages[::2])))
    second = w2vgui.read_texts(
        "\n\n".join(" ".join(swaps.get(w, w) for w in words) for words in passages[1::2])
    )
    comparison = w2vgui.compare(first, second, **QUICK)
    assert {each.word for each in comparison.changes(2)} == set(swaps)
    assert "about these texts alone" in comparison.notes[0]
    assert joined([first, second]).passage_text(1500) == second.passage_text(0)
    with pytest.raises(w2vgui.W2VError, match="different keep_case"):
        w2vgui.compare(first, replace(second, settings=replace(second.settings, keep_case=True)))


def test_a_word_is_followed_through_periods_even_a_tiny_one(model):
    parts = [*w2vgui.split(model.corpus, "party"), w2vgui.read_texts("the bank")]
    uses = w2vgui.periods(parts, **QUICK).follow("Bank", 5)
    assert [(use.occurrences, len(use.neighbours)) for use in uses] == [(128, 5), (128, 5), (1, 0)]
    assert uses[2].per_million == 500_000


def test_texts_with_nothing_in_common_get_no_numbers():
    comparison = w2vgui.compare(
        *(w2vgui.read_texts(f"{text}\n\n" * 200) for text in ("a b c d", "e f g h")), **QUICK
    )
    assert comparison.changes() == []
    assert "No word can be tested" in comparison.verdict


def test_thousands_of_documents_are_shuffled_in_bundles_of_one_group():
    groups = np.arange(3000) % 3 - 1
    units = bundled(units_of(w2vgui.read_texts([f"note {n}" for n in range(3000)]), groups))
    assert (len(units), set(units.lengths)) == (200, {20})
    assert np.append(units.groups, -1)[units.of_stretch].tolist() == groups.tolist()


def test_the_method_and_the_question_name_the_filter(model):
    finding = w2vgui.compare(
        model, by="party", where="year>=1808", only=["Whig", "Tory"], words="bank"
    ).finding
    assert finding.method.endswith("Only the documents with year ≥ 1808 were analysed.")
    assert question_in_words(finding) == "by: party; groups: Whig, Tory; only: year>=1808; words: bank"


def test_every_finding_names_periods_by_their_cuts(model):
    asked, names = {"by": "year", "at": [1820, 1840]}, ["before 1820", "1820 to before 1840", "from 1840"]
    assert w2vgui.compare(model, words="bank", **asked).names == names
    for ask in (w2vgui.trend, w2vgui.score, w2vgui.senses):
        assert list(ask(model, "bank", **asked).chart.labels) == names


def test_scores_by_party_allow_for_speakers_and_dates(model):
    """Each of two Whigs has a word of his own, and both parties' other words are the same."""
    habit, shared = (w2vgui.score(model, words, by="party") for words in ("w0, w1", "river"))
    assert "With each speaker as one unit" in shared.verdict and "may lie with" not in shared.verdict
    assert "may lie with one speaker or another" in habit.verdict
    assert "1815 for Whig and 1847 for Tory" in shared.notes[0]


def test_nearest_words_leave_out_function_words(sample_corpus):
    passages = [" ".join(sample_corpus.passage_words(number)) for number in range(3000)]
    halves = (w2vgui.read_texts("\n\n".join(passages[start::2])) for start in (0, 1))
    for use in w2vgui.compare(*halves, words="king", **QUICK).follow("king", 100):
        assert len(use.neighbours) == 100 and not ENGLISH & set(dict(use.neighbours))


def test_an_even_sample_of_a_group_is_that_of_all_its_positions(model):
    units = units_of(model.corpus, np.arange(64) % 3 - 1)
    for size in (1, 77, 10**6):
        assert units.sample(1, size).tolist() == spread(units.positions(1), size).tolist()


def test_a_zero_has_no_minus():
    assert [Column("x", "X", form).text(-1e-6) for form in (".3f", "+.2f", ",.1f")] == [
        "0.000",
        "+0.00",
        "0.0",
    ]
