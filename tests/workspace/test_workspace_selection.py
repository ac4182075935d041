from w2vgui.workspace.base import selection as module


def test_back_and_forward(trained_workspace):
    selection = trained_workspace.selection
    for word in ("king", "queen", "queen", "man"):
        selection.select_word(word)
    selection.back()
    selection.back()
    assert selection.answer.words == ["king"]
    selection.forward()
    assert selection.query == "queen"
    selection.select("woman")
    assert not selection.can_go_forward


def test_an_unknown_word_is_an_error_and_no_message_box(trained_workspace):
    trained_workspace.selection.select("kinng")
    assert trained_workspace.selection.answer is None
    assert "king" in trained_workspace.selection.error.suggestions
    assert trained_workspace.messages == []


def test_options_narrow_the_answer(trained_workspace):
    trained_workspace.selection.select("king")
    trained_workspace.selection.set_options(within=["man", "woman", "paris"], n=2)
    assert {word for word, _ in trained_workspace.selection.answer.hits} < {"man", "woman", "paris"}


def test_a_large_model_is_searched_on_a_thread_and_only_the_last_query_counts(
    trained_workspace, settle, monkeypatch
):
    monkeypatch.setattr(module, "_QUICK_SIZE", 0)
    selection, answers = trained_workspace.selection, []
    selection.answered.connect(lambda: answers.append(selection.answer.words))
    selection.select("king")
    selection.select("queen")
    settle(trained_workspace)
    assert answers == [["queen"]]
