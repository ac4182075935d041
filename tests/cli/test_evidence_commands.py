import json

import pytest

import w2vgui

TEXT = "The cat eats fish.\n\nThe dog eats meat.\n\nA stone lies still.\n\n"


@pytest.fixture
def corpus(tmp_path):
    folder = tmp_path / "tales"
    folder.mkdir()
    (folder / "one.txt").write_text(TEXT * 10)
    (folder / "two.txt").write_text(TEXT * 20 + "A cat, a Yak, a yak and a yak.\n")
    return folder


@pytest.fixture
def project(corpus, tmp_path):
    w2vgui.train(w2vgui.read_corpus(corpus), min_count=5, sample=0, threads=1).save(tmp_path / "tales.w2v")
    return tmp_path / "tales.w2v"


def test_passages_of_a_word_too_rare_for_a_vector(cli, project):
    outcome = cli("passages", project, "yak", "-n", 5)
    assert outcome.rows[0] == ["tales/two.txt", "A cat, a ", "Yak", ", a yak and a yak."]
    assert len(outcome.rows) == 3
    assert "3 uses in 1 passage, in 1 of 2 documents" in outcome.err
    assert "come from one document: tales/two.txt" in outcome.err


def test_documents_are_listed_and_counted(cli, corpus):
    assert cli("passages", corpus, "cat", "--documents").rows == [
        ["tales/two.txt", "21"],
        ["tales/one.txt", "10"],
    ]
    result = json.loads(cli("passages", corpus, "cat", "yak", "--json").out)
    assert (result["uses"], result["passages"], result["documents"]) == (34, 31, 2)


def test_an_export_has_every_match_and_spares_the_inputs(cli, project, corpus, tmp_path):
    assert cli("passages", project, "dog", "-o", tmp_path / "out.csv").code == 0
    assert len((tmp_path / "out.csv").read_text().splitlines()) == 1 + 30
    for taken in (project, corpus / "one.txt"):
        assert "one of the inputs" in cli("passages", project, "dog", "-o", taken).err


def test_why_shows_the_shared_contexts_with_a_passage_of_each(cli, project):
    rows = {row[0]: row[2:] for row in cli("why", project, "cat", "dog").rows}
    assert rows["eats"] == ["30", "30", "The cat eats fish.", "The dog eats meat."]
    result = json.loads(cli("why", project, "cat", "dog", "--window", 1, "--json").out)
    assert (result["window"], {c["word"] for c in result["contexts"]}) == (1, {"the", "eats"})


def test_predictions_need_the_model_but_not_the_text(cli, project, corpus, tmp_path):
    assert {row[0]: row[2] for row in cli("why", project, "stone", "-n", 50).rows}["lies"] == "30"
    assert "only a model predicts" in cli("why", corpus, "stone").err
    corpus.rename(tmp_path / "moved")
    assert {row[2] for row in cli("why", project, "stone").rows} == {""}
    assert cli("passages", project, "stone").code == 1


def test_vectors_alone_have_no_evidence(cli, project, tmp_path):
    w2vgui.load(project).export(tmp_path / "vectors.txt")
    assert "holds vectors but no text" in cli("passages", tmp_path / "vectors.txt", "cat").err
    with pytest.raises(w2vgui.W2VError, match="output vectors"):
        w2vgui.predicted_contexts(w2vgui.load(tmp_path / "vectors.txt"), "cat")


def test_python_takes_a_model_or_a_corpus(project, corpus):
    model, text = w2vgui.load(project), w2vgui.read_corpus(corpus)
    assert w2vgui.passages(model, "cat") == w2vgui.passages(text, "cat")
    assert w2vgui.usage(text, "cat").count == 31
    assert w2vgui.why(model, "cat", "dog").window == model.snapshot.settings.window
