"""The Compare tab, used from the form to a restart."""

import csv
import random
import shutil

import pytest
from PySide6.QtCore import QPointF, Qt

import w2vgui
from w2vgui.findings.finding import Chart, Column, Finding, Series, Table
from w2vgui.findings.quotes import quotes_at
from w2vgui.findings.showing import with_text
from w2vgui.qt.panels.query.reader import Reader
from w2vgui.workspace.findings import Findings

RIVER, MONEY = ["river", "mud", "reed", "boat", "fish"], ["money", "loan", "coin", "clerk", "debt"]
CHOICES = {"blend": 1, "epochs": 3, "dim": 16, "threads": 1}


@pytest.fixture
def folder(tmp_path):
    """Whigs mean a river's bank, and Tories the other kind."""
    draw, rows = random.Random(1), ["file,year,party"]
    (texts := tmp_path / "texts").mkdir()
    for number in range(48):
        lines = [" ".join(draw.choices(topic, k=8)) for topic in (RIVER, MONEY) * 10]
        lines += [" ".join([*draw.sample((RIVER, MONEY)[number % 2], 4), "bank"]) for _ in range(6)]
        (texts / f"speech{number}.txt").write_text(".\n\n".join(lines))
        rows.append(f"speech{number},{1900 + 2 * number},{('Whig', 'Tory')[number % 2]}")
    (texts / "about.csv").write_text("\n".join(rows))
    return texts


@pytest.fixture
def panel(window, workspace, folder, settle):
    workspace.open([folder])
    settle(workspace)
    workspace.set_choices(CHOICES)
    made = window.tabs.go_to("Compare")
    settle(workspace)
    return made


@pytest.fixture
def find(panel, workspace, settle):
    def press():
        settle(workspace)
        panel.ask.click()
        settle(workspace, lambda: workspace.jobs.idle and not workspace.part(Findings).running)
        assert workspace.messages == [] and not panel.problem.text()
        return workspace.part(Findings).shown

    return press


def test_findings_are_asked_renamed_and_there_after_a_restart(
    panel, workspace, find, settle, qtbot, tmp_path
):
    panel.form.where.setText("year>=1910 and year<1990")
    panel.form.words.setText("bank")
    groups = find()  # which trains a model first
    assert groups.question["where"] == ["year>=1910", "year<1990"] and groups.rows[0]["p"] < 0.01
    panel.choose("trend")
    panel.form.words.setText("bank, coin")
    assert [series.name for series in find().chart.series] == ["bank", "coin"]
    panel.saved.list.currentItem().setText("Drift")
    workspace.saving.save(tmp_path / "p.w2v")
    settle(workspace)
    workspace.opening.close()
    assert panel.saved.list.count() == 0

    workspace.open([tmp_path / "p.w2v"])
    settle(workspace)
    panel.window().tabs.go_to("Compare")
    names = panel.saved.list
    assert [names.item(at).text() for at in range(names.count())] == [groups.name, "Drift"]
    qtbot.mouseClick(
        names.viewport(), Qt.MouseButton.LeftButton, pos=names.visualItemRect(names.item(0)).center()
    )
    settle(workspace)
    assert workspace.part(Findings).shown == groups and panel.view.verdict.text() == groups.verdict
    assert panel.form.where.text() == "year>=1910, year<1990" and not panel.view.earlier.text()
    panel.view.text.chosen.emit(0)
    assert "bank" in panel.findChild(Reader).text.toPlainText()

    workspace.set_choices(CHOICES | {"seed": 5})
    workspace.training.start()
    workspace.training.skip_to_end()
    settle(workspace)
    assert "another model" in panel.view.earlier.text()
    panel.saved.remove.click()
    assert [each.name for each in workspace.as_project().sections["findings"]] == ["Drift"]


def test_a_ranked_word_has_its_detail_and_the_table_is_saved_whole(panel, workspace, find, settle, tmp_path):
    finding, findings = find(), workspace.part(Findings)
    assert finding.rows[0]["word"] == "bank"
    panel.view.tables[0].word_clicked.emit("coin")
    settle(workspace)
    assert findings.reading.detail.word == "coin" and all(findings.reading.passages)
    assert "Whig" in panel.view.text.toPlainText() and len(findings.kept) == 1
    findings.export(tmp_path / "t.csv")
    settle(workspace)
    rows = csv.DictReader((tmp_path / "t.csv").read_text().splitlines())
    assert [float(row["distance"]) for row in rows] == [row["distance"] for row in finding.rows]


def test_another_model_is_compared_with_no_control(window, trained_workspace, settle, tmp_path):
    workspace, findings = trained_workspace, trained_workspace.part(Findings)
    w2vgui.Model(workspace.as_project()).export(tmp_path / "same.bin", "word2vec-binary")
    panel = window.tabs.go_to("Compare")
    findings.compare_with([tmp_path / "same.bin"])
    settle(workspace)
    assert "no control" in panel.view.verdict.text()
    assert max(row["distance"] for row in findings.shown.rows) < 1e-4 and len(panel.view.tables[0].rows) > 500
    count = workspace.latest.vocabulary.count
    least = min(map(count, findings.reading.detail.parts[0].nearest)) + 1
    workspace.selection.set_options(min_count=least)
    findings.read_word(findings.reading.detail.word)
    settle(workspace)
    assert min(map(count, findings.reading.detail.parts[0].nearest)) >= least
    assert tmp_path / "same.bin" in workspace.inputs


def test_two_models_with_one_file_name_each_keep_their_finding(trained_workspace, settle, tmp_path):
    findings, latest = trained_workspace.part(Findings), trained_workspace.latest
    for folder, power in (("a", 1), ("b", 3), ("b", 3)):
        (path := tmp_path / folder / "vectors.txt").parent.mkdir(exist_ok=True)
        rows = zip(latest.vocabulary.words[:200], latest.vectors**power, strict=False)
        path.write_text("".join(f"{word} {' '.join(map(str, row))}\n" for word, row in rows))
        findings.compare_with([path])
        settle(trained_workspace)
    assert trained_workspace.messages == [] and len(findings.kept) == 2


def test_the_form_follows_what_is_opened(panel, workspace, find, settle, folder, tmp_path):
    panel.form.by.setCurrentText("year")
    panel.form.at.setText("1930, 1960")
    panel.form.where.setText("party=Whig")
    panel.form.words.setText("bank")
    settle(workspace)
    panel.form.groups[1].setCurrentText("each of the others")
    asked = panel.form.question()
    find()
    workspace.saving.save(tmp_path / "p.w2v")
    settle(workspace)
    workspace.open([folder / "speech0.txt"])
    settle(workspace)
    assert not panel.form.conditions and not panel.form.cuts
    panel.choose("senses")
    workspace.open([tmp_path / "p.w2v"])
    settle(workspace)
    panel.window().tabs.go_to("Compare")
    assert panel.form.question() == asked and asked["only"] == []


def test_a_click_on_a_group_s_score_leaves_the_passages(panel, workspace, find, settle):
    panel.choose("score")
    settle(workspace)
    panel.form.words.setText("river, mud")
    panel.form.by.setCurrentText("party")
    panel.view.chart.label_clicked.emit(find().chart.labels[0])
    settle(workspace)
    assert "High scores" in panel.view.text.toPlainText()


def test_a_survey_is_split_by_its_groups_before_its_ids(window, workspace, settle, tmp_path):
    rows = "".join(f"{n},2024,{'ENNSS'[n % 5]},the bus was late again today\n" for n in range(10))
    (tmp_path / "survey.csv").write_text(f"id,year,region,answer\n{rows}")
    workspace.open_corpus([tmp_path / "survey.csv"])
    settle(workspace)
    form = window.tabs.go_to("Compare").form
    settle(workspace)
    assert [form.by.itemText(i) for i in range(form.by.count())] == ["region", "id"]
    assert form.question()["only"] == ["N", "S"] and not form.at.isEnabled()
    form.groups[1].setCurrentText("each of the others")
    form.words.setText("bus")
    assert form.question()["only"] == []


def test_a_point_and_a_quoting_row_open_their_passages(window, trained_workspace, settle, qtbot):
    corpus = trained_workspace.corpus
    quotes = quotes_at(corpus, [3, 900])
    table = Table.of("Uses", [Column("word", "Word")], [[None], [None]], quotes)
    chart = Chart("points", (Series.of("One", [0, 1], x=[0, 1], quotes=quotes),))
    view = window.tabs.go_to("Compare").view
    trained_workspace.part(Findings).ask(
        lambda model, progress: Finding("senses", "Uses", {}, "", (table,), chart), {}
    )
    settle(trained_workspace)
    assert [row[0].lower() for row in view.tables[0].rows] == [quote.word for quote in quotes]
    view.grab()
    (plot,) = view.chart.plots
    at = plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF(1, 1)))
    qtbot.mouseClick(plot.viewport(), Qt.MouseButton.LeftButton, pos=at)
    view.tables[0].row_clicked.emit(0)
    assert len(view.findChildren(Reader)) == 2


def test_senses_are_counted_and_renamed_and_an_association_is_tested(panel, workspace, find, settle):
    panel.choose("senses")
    settle(workspace)
    panel.form.words.setText("bank")
    panel.form.by.setCurrentText("party")
    assert sorted(row["uses"] for row in find().tables[2].records()) == [0, 0, 144, 144]
    panel.form.names.setText("first, second")
    senses = find()
    assert [series.name for series in senses.chart.series] == ["first", "second"]
    assert workspace.part(Findings).kept.names == ["Senses of bank by party"]
    panel.choose("association")
    for field, words in zip(
        panel.form.lists.values(), [RIVER[1:], MONEY[1:], RIVER[:1], MONEY[:1]], strict=True
    ):
        field.setText(", ".join(words))
    association = find()
    assert association.summary["p"] == 1 / 70
    for finding in (association, senses):
        form = panel.forms[finding.kind]
        form.show_question(finding.question)
        assert form.question() == finding.question


def test_a_long_table_of_passages_is_sorted_whole(panel, workspace, find, settle):
    panel.choose("senses")
    panel.form.words.setText("bank")
    finding, view = find(), panel.view.tables[0]
    assert view.title == "Uses (200 of 288)"
    panel.view.tabs.setCurrentWidget(view)
    assert not panel.view.text.isVisibleTo(panel)
    whole, opened = with_text(finding.table, workspace.corpus), []
    view.quote_clicked.disconnect()
    view.quote_clicked.connect(opened.append)
    for column, key in ((0, "source"), (2, "before")):
        view.sortByColumn(column, Qt.SortOrder.DescendingOrder)
        settle(workspace)
        wanted = sorted((row[key] for row in whole.records()), key=str.casefold, reverse=True)
        assert [row[column] for row in view.rows] == wanted[:200]
    view.row_clicked.emit(7)
    assert opened[0].source == view.rows[7][0]


def test_columns_that_make_no_groups_are_not_offered(window, workspace, settle, tmp_path):
    rows = "".join(f"x{n}y,{n / 7:.2f},{'NS'[n % 2]},the bus was late again today\n" for n in range(120))
    (tmp_path / "survey.csv").write_text(f"code,income,region,answer\n{rows}")
    workspace.open_corpus([tmp_path / "survey.csv"])
    settle(workspace)
    form = window.tabs.go_to("Compare").form
    settle(workspace)
    by, unit = ([box.itemText(i) for i in range(box.count())] for box in (form.by, form.unit))
    assert (by, unit) == (["region", "income"], ["documents", "region"])


def test_a_question_stays_legible_without_its_corpus(
    window, panel, workspace, find, settle, folder, tmp_path
):
    panel.form.by.setCurrentText("party")
    panel.form.words.setText("bank")
    find()
    workspace.saving.save(tmp_path / "p.w2v")
    settle(workspace)
    workspace.opening.close()
    shutil.rmtree(folder)
    workspace.open([tmp_path / "p.w2v"])
    settle(workspace)
    panel.window().tabs.go_to("Compare")
    settle(workspace)
    window.tabs.go_to("Compare")
    settle(workspace)
    assert panel.form.by.currentText() == "party" and "need the corpus" in panel.view.text.toPlainText()
