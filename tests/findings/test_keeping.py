"""Any finding is saved, listed, exported and reported whole."""

import csv
import json
import zipfile
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

import w2vgui
from w2vgui.findings.finding import Chart, Column, Detail, Finding, Part, Series, Table
from w2vgui.findings.kept import digest_of
from w2vgui.findings.quotes import quotes_at
from w2vgui.findings.showing import passages_of
from w2vgui.project.project import Project, Section
from w2vgui.project.saving import save_project
from w2vgui.project.sections import FINDINGS
from w2vgui.report.finding_figure import finding_figure

TEXTS = {
    "one": "The miller saw a cat by the grey mill.\n\nAt noon the baker fed a cat with bread and milk.\n\n",
    "two": "No sailor ever took a cat across the stormy northern sea.\n\n",
}
PERIODS = tuple(f"{year}–{year + 9}" for year in range(1790, 2030, 10))
WAVE = np.sin(np.arange(len(PERIODS)))
BAND = Series.of("Like words", [], WAVE * 0 - 0.2, WAVE * 0 + 0.2)
LINES = tuple(
    Series.of(word, WAVE + at, WAVE + at - 0.1, WAVE + at + 0.1) for at, word in enumerate(["cat", "$x^"])
)
CHARTS = {
    "estimates": Chart(
        "estimates", (Series.of("effect", [0.5, np.nan], [0.1, None], [0.9, None]),), ("cat", "$x^")
    ),
    "lines": Chart("lines", LINES, PERIODS, behind=(BAND,), caption="Bands are intervals."),
    "panels": Chart("lines", LINES, PERIODS, behind=(BAND, BAND)),
    "points": Chart("points", tuple(Series.of(word, WAVE, x=-WAVE) for word in ("cat", "$x^"))),
}


def cats(corpus):
    return quotes_at(corpus, np.flatnonzero(corpus.tokens.ids == corpus.vocabulary.index["cat"]))


@pytest.fixture
def model(tmp_path):
    (tmp_path / "texts").mkdir()
    for name, text in TEXTS.items():
        (tmp_path / "texts" / f"{name}.txt").write_text(text)
    return w2vgui.train(tmp_path / "texts", epochs=1, min_count=1, threads=1, blend=1)


@pytest.fixture
def finding(model):
    quotes = cats(model.corpus)
    columns = [Column(key, key.title()) for key in ("score", "before", "word", "after")]
    rows = [(score, None, None, None) for score in (np.float32(0.5), np.nan, 1234567)]
    return Finding(
        "senses",
        "<b>cat</b>",
        {"words": ("cat",), "k": np.int64(2)},
        "Two senses.",
        (Table.of("Uses", columns, rows, quotes),),
        CHARTS["lines"],
        (Detail("cat", (Part("Ashore", 2, ("mill",), quotes[:2]),)),),
        method="We counted cats.",
        references=("A book on cats",),
    )


@pytest.mark.parametrize("chart", CHARTS.values(), ids=CHARTS)
def test_a_project_keeps_a_finding_whole_and_none_of_the_text(model, finding, chart, tmp_path):
    kept = model.findings.add(replace(finding, chart=chart))
    model.save(tmp_path / "p.w2v")
    assert list(w2vgui.load(tmp_path / "p.w2v").findings) == [kept]
    with zipfile.ZipFile(tmp_path / "p.w2v") as archive:
        assert b"miller" not in archive.read("sections/findings/data.json")


def test_names_are_unique_and_a_question_is_answered_once_by_each_model(model, finding):
    kept = model.findings
    kept.add(finding)
    kept.rename(finding.name, "Cats")
    kept.add(replace(finding, verdict="Again."))
    kept.add(replace(finding, name="Cats", question={"k": 3}))
    kept.add(replace(finding, name="Cats", model_digest="another"))
    assert (kept.names, kept["Cats"].verdict) == (["Cats", "Cats (2)", "Cats (3)"], "Again.")
    with pytest.raises(w2vgui.W2VError, match="already"):
        kept.rename("Cats", "Cats (2)")


def test_a_chart_that_cannot_be_drawn_costs_only_the_findings(model, finding, tmp_path):
    broken = replace(finding, chart=replace(finding.chart, labels=("one",)))
    save_project(
        Project(model.embedding, sections={"findings": FINDINGS.encode([broken])}), tmp_path / "p.w2v"
    )
    with pytest.warns(UserWarning, match="findings"):
        opened = w2vgui.load(tmp_path / "p.w2v")
    opened.findings.add(finding)
    opened.save(tmp_path / "p.w2v")
    again = w2vgui.load(tmp_path / "p.w2v")
    assert len(again.findings) == 1 and isinstance(again.project.sections["findings.damaged1"], Section)


def test_quotes_are_found_in_another_reading_or_not_at_all():
    quotes = cats(w2vgui.read_texts(TEXTS))
    edited = {"new": "A cat.", "one": "A heading\n\nOne cat more. " + TEXTS["one"].replace("baker", "cook")}
    first, second, gone = passages_of(w2vgui.read_texts(edited), quotes)
    assert (first.after, second.after, gone) == (" by the grey mill.", " with bread and milk.", None)
    assert passages_of(w2vgui.read_texts({"one": "Quite another cat is here."}), quotes) == [None] * 3


@pytest.mark.parametrize("chart", CHARTS.values(), ids=CHARTS)
def test_a_figure_names_its_words_and_no_labels_collide(finding, chart):
    figure = finding_figure(replace(finding, chart=chart))
    texts = figure.findobj(lambda artist: hasattr(artist, "set_parse_math"))
    assert {"cat", "$x^"} <= {text.get_text() for text in texts}
    for text in texts:
        text.set_parse_math(False)
    FigureCanvasAgg(figure).draw()
    boxes = [label.get_window_extent() for label in figure.axes[-1].get_xticklabels()]
    assert all(left.x1 < right.x0 for left, right in pairwise(boxes))


def test_the_command_lists_exports_renames_and_removes(model, finding, cli, tmp_path):
    project, table, whole = (tmp_path / name for name in ("p.w2v", "t.csv", "all.json"))
    w2vgui.save_finding(model, finding, project)
    assert cli("findings", project, finding.name, "--rename", "Cats").code == 0
    assert cli("findings", project).rows == [["Cats", "senses", "words: cat; senses: 2", "Two senses."]]
    shown = cli("findings", project, "Cats", "-n", 1, "-o", table, "-o", whole, "-o", project)
    assert len(shown.rows) == 1 and "cat, Ashore (2 uses): mill" in shown.err
    rows = list(csv.reader(table.read_text().splitlines()))
    assert [row[0] for row in rows] == ["score", "0.5", "", "1234567"]
    assert rows[1][1:] == ["The miller saw a ", "cat", " by the grey mill."]
    assert "baker" in json.loads(whole.read_text())["details"][0]["passages"][1]["text"]
    assert "The findings are: “Cats”" in cli("findings", project, "Dogs").err
    assert cli("findings", project, "Cats", "--remove").code == 0
    assert not w2vgui.load(project).findings


def test_another_project_gains_a_finding_and_its_report_says_whose_it_is(model, finding, tmp_path):
    other = w2vgui.train(model.corpus, epochs=1, min_count=1, threads=1, blend=1, seed=7)
    other.findings.add(replace(finding, name="Its own"))
    other.save(tmp_path / "p.w2v")
    w2vgui.save_finding(model, model.findings.add(finding), tmp_path / "p.w2v")
    opened = w2vgui.load(tmp_path / "p.w2v")
    assert np.array_equal(opened.vectors, other.vectors) and len(opened.findings) == 2
    for passages in (False, True):
        w2vgui.save_report(opened, tmp_path / "r.html", [], runs=0, passages=passages)
        page = (tmp_path / "r.html").read_text()
        assert ("The miller saw" in page) == passages
    assert all(f'href="#finding-{n}"' in page and f'id="finding-{n}"' in page for n in (1, 2))
    assert page.count("came from another model") == 1 and "<b>cat" not in page
    assert all(text in page for text in ("We counted cats.", "A book on cats", "1,234,567"))


def test_findings_outlast_every_kind_of_training(model, finding, cli, tmp_path):
    kept, texts = model.findings.add(finding), tmp_path / "texts"
    model.save(first := tmp_path / "first.w2v")
    assert list(w2vgui.train(texts, start=model).findings) == [kept]
    for output, flags in ((tmp_path / "further.w2v", ["--from", first]), (first, ["--blend", 1])):
        assert cli("train", texts, "--min-count", 1, "--epochs", 1, "-o", output, *flags).code == 0
        assert list(w2vgui.load(output).findings) == [kept]


def test_a_search_that_goes_to_another_project_stays_its_own_models(model, tmp_path):
    other = w2vgui.train(tmp_path / "texts", epochs=1, min_count=1, threads=1, blend=1, dim=7)
    other.save(tmp_path / "other.w2v")
    w2vgui.save_finding(model, w2vgui.search(model, "cat"), tmp_path / "other.w2v")
    assert w2vgui.load(tmp_path / "other.w2v").findings[0].model_digest == digest_of(model.embedding)


def test_a_finding_names_the_filter_with_which_its_corpus_was_read(model, tmp_path):
    corpus = w2vgui.read_corpus(tmp_path / "texts", where=["file=one.txt"])
    finding = w2vgui.score(w2vgui.train(corpus, epochs=1, min_count=1, threads=1, blend=1), "cat")
    assert finding.name == "Scores for cat, file = one.txt"
    assert "file = one.txt" in finding.model
