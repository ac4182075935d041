import csv
import json
import os
import re
import shlex
from base64 import b64decode
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import lxml.html
import numpy as np
import pytest
from matplotlib.image import imread

import w2vgui
from w2vgui.analysis.probes import Track
from w2vgui.api.report import write_curves
from w2vgui.report.methods import how_it_repeats, repeat_command

IS_WINDOWS = os.name == "nt"
NAME = "it's &lt;b&gt;$HOME & co.txt" if IS_WINDOWS else "it's <b>$HOME & co.txt"  # Windows bars < and >


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A project whose text has two topics, in a file with an awkward name."""
    folder, random = tmp_path_factory.mktemp("report"), np.random.default_rng(0)
    topics = [["King", "queen", "man", "woman", "crown", "court"], [f"fish{c}" for c in "abcdefghijklmn"]]
    lines = [" ".join(random.choice(topics[i % 2], 10)) + ", whispered Zebedee." for i in range(600)]
    (folder / NAME).write_text("\n\n".join(lines))
    corpus = w2vgui.read_corpus(folder / NAME, drop_word=["zebedee", "-x"], placeholders=False)
    w2vgui.train(corpus, threads=1, dim=12, epochs=3, seed=7, sample=0, centre=False).save(folder / "m.w2v")
    return folder / "m.w2v"


@pytest.fixture(scope="module")
def page(saved):
    w2vgui.save_report(w2vgui.load(saved), saved.with_suffix(".html"), ["king", "king, queen"], n=5, runs=3)
    return lxml.html.parse(saved.with_suffix(".html")).getroot()


def test_the_page_needs_no_other_file_and_keeps_names_as_text(page):
    assert not page.xpath("//script | //link | //b | //*[@href]")
    assert page.find(".//h1").text_content() == f"Word vectors: {NAME}"
    images = [b64decode(src.removeprefix("data:image/svg+xml;base64,")) for src in page.xpath("//@src")]
    the_map, curves = ("".join(ElementTree.fromstring(image).itertext()) for image in images)
    assert "queen" in the_map
    assert "true-pair part" in curves


def test_the_page_gives_answers_with_their_stability(page, saved):
    rows = [[cell.text_content() for cell in row] for row in page.xpath("//section[h3='king']//tr[td]")]
    expected = w2vgui.load(saved).neighbours("king", 5)
    checked = w2vgui.stability(w2vgui.load(saved), 3).of_query("king", expected)
    assert [[*row[:2], row[3]] for row in rows] == [
        [word + " (shaky)" * row.shaky, f"{cosine:.3f}", f"{row.share:.0%}"]
        for (word, cosine), row in zip(expected, checked, strict=True)
    ]
    assert {row[3] for row in rows} == {"100%"}  # the topic has just five other words
    methods = page.get_element_by_id("methods").text
    for fact in ("12 dimensions", "seeds 7, 1000010", "We blended", "3 more models", w2vgui.__version__):
        assert fact in methods
    assert "ordered by cos − (1 − cos²)/√n" in methods


def as_the_shell_splits(command):
    """PowerShell differs from a POSIX shell in that '' within quotes is an apostrophe."""
    if not IS_WINDOWS:
        return shlex.split(command)
    return [
        bare or quoted.replace("''", "'") for quoted, bare in re.findall(r"'((?:[^']|'')*)'|(\S+)", command)
    ]


def test_the_command_repeats_the_run(page, saved, cli, monkeypatch):
    monkeypatch.chdir(saved.parent)
    assert "This command repeats the run exactly" in page.get_element_by_id("repeats").text
    assert cli(*as_the_shell_splits(page.get_element_by_id("command").text)[1:]).code == 0
    again, first = w2vgui.load("repeat.w2v"), w2vgui.load(saved)
    assert again.words == first.words
    assert np.array_equal(again.vectors, first.vectors)


def test_runs_that_will_not_repeat_say_so(saved):
    model = w2vgui.load(saved)
    snapshot, link = model.snapshot, model.project.corpus
    stopped = replace(snapshot, status=replace(snapshot.status, step=1))
    assert "stopped" in how_it_repeats(stopped, link)
    assert "no file" in how_it_repeats(snapshot, replace(link, sources=()))
    assert "trained further" in how_it_repeats(w2vgui.train(model.corpus, start=model).snapshot, link)


def test_powershell_gets_its_own_quotes(saved):
    model = w2vgui.load(saved)
    link = replace(model.project.corpus, sources=("C:\\it's $x.txt",))
    assert repeat_command(model.snapshot, link, windows=True).startswith("w2vgui train 'it''s $x.txt' --")


def test_the_command_names_no_folder_above_the_corpus(saved):
    model = w2vgui.load(saved)
    for sources, expected in {
        ("/home/ann/texts/a/1.txt", "/home/ann/texts/b/1.txt"): "folder1/1.txt folder2/1.txt",
        ("/home/ann/client/a.txt", "/mnt/private/letters"): "a.txt letters",
        ("/home/ann/a.txt", "/home/bob/b.txt"): "a.txt b.txt",
        ("C:\\Users\\ann\\a.txt", "\\\\server\\share\\ann\\b.txt"): "a.txt b.txt",
        ("C:\\Users\\ann\\-1.txt",): "./-1.txt",
        ("sample:grammar",): "sample:grammar",
    }.items():
        link = replace(model.project.corpus, sources=sources)
        assert repeat_command(model.snapshot, link, windows=False).startswith(f"w2vgui train {expected} --")


def test_the_versions_are_those_that_trained_the_model(saved, tmp_path):
    project = w2vgui.load(saved).project
    older = replace(project.snapshot, versions={"w2vgui": "0.0.7", "NumPy": "1.2.3"})
    w2vgui.Model(replace(project, snapshot=older)).save(tmp_path / "old.w2v")
    w2vgui.save_report(w2vgui.load(tmp_path / "old.w2v"), tmp_path / "old.html", runs=0)
    text = (tmp_path / "old.html").read_text(encoding="utf-8")
    assert "using w2vgui 0.0.7" in text
    assert "1.2.3" in text
    assert project.snapshot.versions["NumPy"] == np.__version__


def test_no_running_text_other_column_or_folder_is_given_away(tmp_path):
    rows = [f"patient{i},the nurse came round at nine with tea {'quokka' * (i == 3)}" for i in range(300)]
    (tmp_path / "notes.csv").write_text("\n".join(["name,text", *rows]))
    model = w2vgui.train(w2vgui.read_corpus(tmp_path / "notes.csv"), epochs=1, min_count=2)
    model.save(tmp_path / "m.w2v")
    w2vgui.save_report(model, tmp_path / "r.html", ["nurse"], runs=2)
    project, page = ((tmp_path / name).read_bytes() for name in ("m.w2v", "r.html"))
    assert b"nurse" in project
    assert not [secret for secret in (b"patient", b"nurse came", b"quokka") if secret in project + page]
    assert tmp_path.name.encode() not in page


def test_passages_appear_only_on_request(page, saved, cli, tmp_path):
    assert "whispered Zebedee" not in page.text_content()
    assert cli("report", saved, "-o", tmp_path / "r.html", "-q", "king", "--runs", 0, "--passages").code == 0
    text = lxml.html.parse(tmp_path / "r.html").getroot().text_content()
    assert "whispered Zebedee" in text
    assert "Stability was not checked" in text


def test_imported_vectors_get_a_report_but_no_curves(saved, cli, tmp_path):
    w2vgui.load(saved).export(vectors := tmp_path / "v.txt")
    assert cli("report", vectors, "-o", tmp_path / "r.html").code == 0
    assert "imported word vectors" in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "only vectors" in cli("curves", vectors, "-o", tmp_path / "c.png").err
    assert "only vectors" in cli("report", vectors, "-o", tmp_path / "r.html", "--passages").err


@pytest.mark.parametrize(
    ("flags", "cause"), [(["-q", "zzzz"], "zzzz"), (["--runs", -1], "runs"), (["-n", 0], "at least 1")]
)
def test_a_bad_request_writes_nothing(saved, cli, tmp_path, flags, cause):
    outcome = cli("report", saved, "-o", tmp_path / "r.html", *flags)
    assert (outcome.code, list(tmp_path.iterdir())) == (1, [])
    assert cause in outcome.err


def test_no_input_is_overwritten(saved, cli):
    for target in (saved, saved.with_name(NAME)):
        assert "one of the inputs" in cli("report", saved, "-o", target).err


def test_curves_as_a_table_and_an_image(saved, cli, tmp_path):
    for name in ("c.csv", "c.PNG"):
        assert cli("curves", saved, "-o", tmp_path / name).code == 0
    rows = list(csv.DictReader((tmp_path / "c.csv").read_text(encoding="utf-8-sig").splitlines()))
    curve = w2vgui.load(saved).snapshot.curve
    assert [float(row["value"]) for row in rows if row["curve"] == "noise part"] == curve.noise_part.tolist()
    assert imread(tmp_path / "c.PNG").std() > 0.02
    assert ".png, .svg or .csv" in cli("curves", saved, "-o", tmp_path / "c.gif").err


def test_a_probe_name_stays_text(saved, tmp_path):
    tracks = [Track("=$a^$ <s>", "rank", [0, 1], [90, 1], partial=1), Track("_b", "cosine", [1], [0.5])]
    for name in ("c.svg", "c.csv"):
        write_curves(w2vgui.load(saved).snapshot.curve, tracks, tmp_path / name)
    assert {"=$a^$ <s>", "_b"} <= set(ElementTree.parse(tmp_path / "c.svg").getroot().itertext())
    assert "'=$a^$ <s>,rank,0,90,among the timeline's words only" in (tmp_path / "c.csv").read_text()


def test_the_evaluate_command(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("v.txt").write_text("5 2\na 1 0\nb 0 1\nc 1 0.1\nd 0 2\ne -1 -1\n")
    Path("q.txt").write_text(": one\na b c d\na b c e\n: two\na b c z\n")
    Path("s.csv").write_text("a,c,9\na,b,5\na,e,1\n")
    results = json.loads(cli("evaluate", "v.txt", "q.txt", "s.csv", "--json").out)
    assert [[r[key] for key in ("file", "score", "answered", "total")] for r in results] == [
        ["q.txt", 0.5, 2, 3],
        ["s.csv", pytest.approx(1), 3, 3],
    ]
    sections = cli("evaluate", "v.txt", "q.txt", "--sections").rows
    assert [(row[1], row[-1]) for row in sections] == [
        ("0.5000", "(all)"),
        ("0.5000", "one"),
        ("none", "two"),
    ]
    assert cli("evaluate", "v.txt", "q.txt", "--mistakes").rows == [["q.txt", "one", *"abced"]]
    assert all("model-labelled" in row[0] for row in cli("evaluate", "v.txt").rows)
    assert "absent.txt" in cli("evaluate", "v.txt", "absent.txt").err


def test_a_reviewer_learns_how_the_text_was_prepared_and_finds_each_reference_once(tmp_path):
    rows = "".join(
        f"{1900 + n},the bank {n} of the {('river', 'city')[n % 2]} was steep\n" for n in range(80)
    )
    (tmp_path / "a.csv").write_text(f"year,text\n{rows}")
    corpus = w2vgui.read_corpus(tmp_path / "a.csv", where="year>=1910", stop_words="en", drop_numbers=True)
    model = w2vgui.train(corpus, blend=1, dim=8, epochs=1)
    w2vgui.score(model, "river")
    w2vgui.score(model, "city")
    w2vgui.save_report(model, tmp_path / "r.html", [], runs=0)
    text = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "Only the documents with year ≥ 1910 were read." in text
    assert "We removed punctuation, numbers and stop words (en)." in text
    assert text.count("Mikolov, T.") == text.count("Arora, S.") == 1
    assert "Highest" not in text  # a list of passages, which were not to be quoted
