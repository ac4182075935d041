"""The Python names, used as a newcomer might."""

import ast
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import w2vgui


@pytest.fixture(scope="module")
def model():
    return w2vgui.train(w2vgui.read_texts(["the cat saw a dog by the mill"] * 50), epochs=1)


@pytest.mark.parametrize(
    ("texts", "names"),
    [
        (["A cat sat.", None, float("nan"), "A dog"], ["text 1", "text 4"]),
        (iter([["a", "cat", "sat"], ["a", "dog"]]), ["text 1", "text 2"]),
        ({"one": "A cat sat.", 2: "A dog"}, ["one", "2"]),
    ],
)
def test_texts_in_memory_are_a_corpus(texts, names):
    corpus = w2vgui.read_texts(texts)
    assert [corpus.passage_words(p) for p in range(2)] == [["a", "cat", "sat"], ["a", "dog"]]
    assert corpus.column("file") == names


@pytest.mark.parametrize("corpus", [[["a", "cat"]], ["a line\n"], None])
def test_text_in_place_of_a_path_is_pointed_to_read_texts(corpus):
    with pytest.raises(w2vgui.W2VError, match="use read_texts"):
        w2vgui.train(corpus)


def test_arithmetic_on_a_vector_leaves_the_model_as_it_was(model):
    before = model.vectors.copy()
    vector = model.vector("cat")
    vector -= model.vector("dog")
    with pytest.raises(ValueError, match="read-only"):
        model.vectors[0] = 0
    assert np.array_equal(model.vectors, before)


def test_a_list_to_search_may_be_one_string(model):
    assert {word for word, _ in model.query("cat", within="dog mill").hits} == {"dog", "mill"}


def test_a_type_checker_sees_each_name_as_the_very_thing_that_python_loads():
    stub = ast.parse(Path(w2vgui.__file__).with_suffix(".pyi").read_text(encoding="utf-8"))
    # A stub exports only what it imports as `name as name`.
    homes = {
        alias.asname: node.module
        for node in stub.body
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }
    assert sorted(homes) == sorted(w2vgui.__all__)
    assert {name: getattr(w2vgui, name).__module__ for name in homes} == {
        name: f"w2vgui.{home}" for name, home in homes.items()
    }


def test_importing_the_package_loads_none_of_it():
    code = "import sys, w2vgui; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert [name for name in loaded if name.startswith(("w2vgui", "numpy"))] == ["w2vgui"]
