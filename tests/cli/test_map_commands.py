"""`w2vgui map` and `w2vgui axes`, and their Python names."""

import csv
import json
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.image import imread

import w2vgui
from w2vgui.project.project import Project
from w2vgui.project.saving import save_project

AWKWARD = ["$x^$", "<s>&", "=1+1", "שלום", "猫", "a\x01b"]


@pytest.fixture(scope="module")
def model(sample_snapshot, sample_corpus, tmp_path_factory):
    path, project = (
        tmp_path_factory.mktemp("map") / "sample.w2v",
        Project.trained(sample_snapshot, sample_corpus),
    )
    project.sections["lists"] = {"royal": ["king", "queen", "prince"]}
    save_project(project, path)
    return path


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def texts(path):
    return [element.text for element in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("method", ["live", "pca"])
def test_csv_has_the_frequent_words_and_matches_python(cli, model, sample_snapshot, tmp_path, method):
    outcome = cli("map", model, "-o", tmp_path / "m.csv", "--top", 80, "--method", method)
    header, *rows = table(tmp_path / "m.csv")
    assert (outcome.code, outcome.out, header) == (0, "", ["word", "x", "y"]) and "keeps" in outcome.err
    assert [row[0] for row in rows] == sample_snapshot.vocabulary.words[:80]
    assert [(w, float(x), float(y)) for w, x, y in rows] == w2vgui.map_points(w2vgui.load(model), method, 80)


def test_png_is_large_and_coloured(cli, model, tmp_path):
    assert cli("map", model, "-o", tmp_path / "m.png", "--top", 300, "--colour", "frequency").code == 0
    pixels = imread(tmp_path / "m.png")[..., :3]
    assert pixels.shape[1] > 2000 and (np.ptp(pixels, axis=2) > 0.2).mean() > 0.005


def test_svg_keeps_text_and_marks_a_query(cli, model, tmp_path):
    cli("map", model, "-o", tmp_path / "m.svg", "--top", 100, "--query", "king - man + woman")
    assert {"king", "man", "woman", "queen"} <= set(texts(tmp_path / "m.svg"))


@pytest.mark.parametrize("form", [(), ("--heat", *AWKWARD), ("--graph", "猫")])
def test_awkward_words_stay_text(cli, tmp_path, form):
    vectors = tmp_path / "odd.txt"
    vectors.write_text(
        "6 2\n" + "".join(f"{w} {i - 2} {i % 3 + 1}\n" for i, w in enumerate(AWKWARD)), "utf-8"
    )
    for name in ("m.svg", "m.csv"):
        assert cli("map", vectors, "-o", tmp_path / name, *form).code == 0
    assert set(AWKWARD[:5]) <= set(texts(tmp_path / "m.svg"))
    assert "'=1+1" in {cell for row in table(tmp_path / "m.csv") for cell in row}


def test_a_saved_list_can_be_drawn(cli, model, tmp_path):
    cli("map", model, "--list", "royal", "--heat", "-o", tmp_path / "h.csv")
    assert sorted(table(tmp_path / "h.csv")[0]) == ["king", "prince", "queen", "word"]
    cli("map", model, "--colour", "lists", "--top", 100, "-o", tmp_path / "m.svg")
    assert "royal" in texts(tmp_path / "m.svg")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "m.jpg"], ".png, .svg or .csv"),
        (["-o", "nowhere/m.png"], "no folder"),
        (["-o", "m.png", "--top", "0"], "--top"),
        (["-o", "m.png", "--heat"], "needs words"),
        (["-o", "m.png", "--list", "nobles"], "royal"),
        (["-o", "m.png", "--words-from", "gone.txt"], "gone.txt"),
        (["-o", "m.png", "--colour", "similarity"], "--query"),
        (["-o", "m.png", "zzzz"], "No vector for zzzz"),
    ],
)
def test_bad_input_gets_one_message(cli, model, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    outcome = cli("map", model, *arguments)
    assert outcome.code == 1 and cause in outcome.err and not list(tmp_path.iterdir())


def test_a_word_file_is_read_and_never_overwritten(cli, model, tmp_path):
    words = tmp_path / "words.csv"
    words.write_bytes("King,queen\r\nzzzz\r\n".encode("utf-16"))
    outcome = cli("axes", model, "-x", "she - he", "--words-from", words)
    assert [row[0] for row in outcome.rows] == ["king", "queen"] and "zzzz" in outcome.err
    assert "one of the inputs" in cli("axes", model, "-x", "she - he", "--words-from", words, "-o", words).err


def test_axes_put_women_towards_she(cli, model, tmp_path):
    king, queen = json.loads(
        cli("axes", model, "king", "queen", "-x", "she - he", "-y", "king", "--json").out
    )
    assert king["x"] < 0 < queen["x"] and king["y"] == pytest.approx(1, abs=1e-5)
    w2vgui.save_axes(w2vgui.load(model), tmp_path / "a.svg", "she - he", words="king queen")
    assert {"king", "queen"} <= set(texts(tmp_path / "a.svg"))


def test_axes_get_intervals_from_resampled_runs(cli, sample_corpus, tmp_path):
    w2vgui.train(sample_corpus, epochs=1, dim=16, threads=1).save(tmp_path / "quick.w2v")
    [queen] = json.loads(
        cli("axes", tmp_path / "quick.w2v", "queen", "-x", "she - he", "--runs", 3, "--json").out
    )
    assert -1 < queen["x_low"] < queen["x_high"] < 1
