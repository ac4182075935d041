"""The Python names, used as a newcomer might."""

import ast
import inspect
import pickle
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


def test_sorting_the_words_leaves_the_model_as_it_was():
    model = w2vgui.train(w2vgui.read_texts(["the cat saw a dog by the mill"] * 50), epochs=1)
    before = model.neighbours("cat")
    model.words.sort()
    assert model.neighbours("cat") == before


def test_a_loaded_model_can_go_to_another_process(model, tmp_path):
    model.save(tmp_path / "a.w2v")
    copy = pickle.loads(pickle.dumps(w2vgui.load(tmp_path / "a.w2v")))
    assert copy.neighbours("cat") == model.neighbours("cat")


def test_a_source_may_be_a_path_and_a_benchmark_needs_no_list(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = (
        f"{1900 + n},{'ab'[n % 2]},the cat saw a {('dog', 'hen')[n % 2]} by the mill\n" for n in range(90)
    )
    Path("a.csv").write_text("year,side,text\n" + "".join(rows))
    Path("pairs.txt").write_text("cat dog 8\ncat mill 1\nhen saw 2\n")
    w2vgui.train("a.csv", epochs=1).save("a.w2v")
    assert w2vgui.train("a.csv", start="a.w2v", epochs=1).snapshot.status.continued
    for source in ("a.csv", Path("a.w2v")):
        assert w2vgui.usage(source, "dog").count == len(w2vgui.matches(source, "dog").positions) == 45
        assert w2vgui.why(source, "dog", "hen").words == ("dog", "hen")
        assert [part.name for part in w2vgui.split(source, "side")] == ["a", "b"]
        assert list(w2vgui.compare(source, by="side").names) == ["a", "b"]
        assert len(w2vgui.score(source, "dog").rows) == len(w2vgui.senses(source, "cat").rows) == 90
        assert len(w2vgui.search(source, "dog", 3)) == 3
        assert isinstance(w2vgui.trend(source, "cat"), w2vgui.Finding)
        assert w2vgui.stability(source, 2, epochs=1).runs == 2
        assert w2vgui.sweep(source, {"epochs": [1]}, benchmarks="pairs.txt").benchmarks == ["pairs.txt"]


def test_every_name_has_a_docstring_and_large_things_show_briefly(model):
    assert not [name for name in w2vgui.__all__ if not getattr(w2vgui, name).__doc__]
    found = w2vgui.matches(model, "cat"), w2vgui.search(model, "cat"), *w2vgui.built_in_benchmarks()
    found += (w2vgui.search(model, "cat").finding.table,)
    for thing in (model, model.snapshot, model.embedding, model.corpus, model.corpus.vocabulary, *found):
        assert len(repr(thing)) < 100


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
    own = sorted(name for name in loaded if name.startswith(("w2vgui", "numpy")))
    assert own == ["w2vgui"]


def test_a_path_in_place_of_a_model_is_pointed_to_load():
    functions = [each for name in w2vgui.__all__ if inspect.isfunction(each := getattr(w2vgui, name))]
    needing = [each for each in functions if each.__annotations__.get("model") is w2vgui.Model]
    assert w2vgui.save_map in needing
    for function in needing:
        with pytest.raises(TypeError, match=rf"{function.__name__} needs a Model, not a str.*w2vgui.load"):
            function("mine.w2v")


def test_ctrl_c_during_the_first_imports_prints_no_traceback():
    code = """
import runpy, sys

class Interrupting:
    def find_spec(self, name, *_):
        if name in ("lazy_loader", "argparse"):
            raise KeyboardInterrupt

sys.meta_path.insert(0, Interrupting())
runpy.run_module("w2vgui", run_name="__main__")
"""
    ended = subprocess.run([sys.executable, "-c", code, "--version"], capture_output=True, check=False)
    assert (ended.returncode, ended.stderr) == (130, b"")
