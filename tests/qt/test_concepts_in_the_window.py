from PySide6.QtCore import Qt


def test_suggestions_are_judged_by_keyboard_and_the_seeds_stay(window, trained_workspace, settle, qtbot):
    workspace = trained_workspace
    workspace.lists.keep("Women", ["queen", "woman"])
    workspace.lists.keep("Men", ["king", "man"])
    dialog = window.sidebar.lists.edit("Women")
    builder, judged = dialog.builder, []
    builder.against.setCurrentText("Men")
    for key in (Qt.Key.Key_Y, Qt.Key.Key_N, Qt.Key.Key_Return):
        settle(workspace)
        judged.append(builder.table.rows[0][0])
        assert judged[-1] in builder.passage.toPlainText().lower()
        qtbot.keyClick(builder.table, key)
    qtbot.keyClick(builder.table, Qt.Key.Key_U)
    settle(workspace)
    assert builder.table.rows[0][0] == judged[2]
    assert not {row[0] for row in builder.table.rows} & {*judged[:2], "queen", "king"}
    assert "pairs agree" in builder.verdict.text()
    dialog.accept()
    assert workspace.lists.named["Women"] == ["queen", "woman", judged[0]]


def test_the_query_pane_searches_the_text(window, trained_workspace, settle):
    view = window.query.evidence

    def shown(query):
        trained_workspace.selection.select(query)
        settle(trained_workspace)
        return view.text.toPlainText()

    assert "“princ*” occurs" in shown("princ*")
    assert not window.query.prompts.isVisible()
    assert "nearest in meaning" in shown("Croissants, they say, are nice in Paris.")
    view.text.chosen.emit(0)
    assert "occurs" in shown("king")
    view.by_meaning.click()
    assert "nearest in meaning" in shown("king")
    view.where.setText("colour=red")
    view.where.editingFinished.emit()
    assert "no column" in shown("king")


def test_a_word_list_scores_the_documents(window, trained_workspace, settle):
    trained_workspace.lists.keep("Royal", ["king", "princ*", "the queen"])
    panel = window.tabs.go_to("Compare")
    panel.choose("score")
    settle(trained_workspace)
    form = panel.form
    form.lists[form.words].setCurrentIndex(1)
    form.lists[form.words].textActivated.emit("Royal")
    panel.ask.click()
    settle(trained_workspace)
    assert not trained_workspace.messages
    assert len(panel.view.tables[0].rows) == trained_workspace.corpus.document_count
