"""The Compare tab's questions. A new kind of finding needs a `Form`, and its place in `FORMS`."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, ClassVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QMenu, QPushButton, QWidget

from w2vgui.api.association import association
from w2vgui.api.concepts import score
from w2vgui.api.groups import compare
from w2vgui.api.senses import senses
from w2vgui.api.trend import trend
from w2vgui.core.conditions import split_conditions
from w2vgui.core.errors import W2VError
from w2vgui.corpus.corpus import Corpus
from w2vgui.corpus.grouping import groupings
from w2vgui.corpus.splitting import MAX_PARTS, part_sizes, ways_to_split
from w2vgui.findings.finding import Question
from w2vgui.findings.periods import are_numbers, time_columns
from w2vgui.findings.senses import MOST_SENSES
from w2vgui.findings.showing import as_text
from w2vgui.qt.widgets.controls import holder, row
from w2vgui.qt.widgets.dialogs import ask_folder, ask_open_paths
from w2vgui.qt.widgets.inputs import line_edit, picker, refill
from w2vgui.qt.widgets.labels import Label, tooltip
from w2vgui.vectors.parser import quoted
from w2vgui.workspace.findings import Findings
from w2vgui.workspace.workspace import Workspace

_DOCUMENTS, _EVERY_GROUP, _NO_GROUPS = "documents", "each of the others", "nothing"


class Form(QWidget):
    """It has the fields that most questions share; a subclass lays out those that it needs."""

    TITLE: ClassVar[str]
    KIND: ClassVar[str]
    ASKS: ClassVar[str]
    ADVICE: ClassVar[str]  # while there is no finding to show
    answer: ClassVar[Callable[..., Any]]  # the function of `api` that takes `question()`

    submitted = Signal()  # by Enter
    problem = Signal(str)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._asked: tuple[str, str] | None = None  # a finding's column and unit, until the corpus is read
        self.by, self.unit = picker("Column", 8), picker("Unit", 8)
        self.unit.setToolTip(
            tooltip("What counts as independent: choose the speaker if several texts share one.")
        )
        self.words = self.field("Words", "")
        self.where = self.field(
            "Filter", "such as year>=1945", "Conditions on columns, with commas between them."
        )
        self.at = self.field(
            "Cut at", "1900, 1950", "Optional: the dates or numbers at which a new period starts."
        )
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)
        self._lines = 0
        for fields in (1, 3):
            self._grid.setColumnStretch(fields, 1)

    def field(self, name: str, placeholder: str, tip: str = "") -> QLineEdit:
        made = line_edit(name, placeholder, tip=tip)
        made.returnPressed.connect(self.submitted)
        return made

    def add_line(self, title: str, first: QWidget, joiner: str = "", second: QWidget | None = None) -> None:
        """The fields of all lines stand in two columns, and one that is alone spans both."""
        line, self._lines = self._lines, self._lines + 1
        self._grid.addWidget(Label(title), line, 0)
        self._grid.addWidget(first, line, 1, 1, 1 if second else 3)
        if second:
            self._grid.addWidget(Label(joiner), line, 2, Qt.AlignmentFlag.AlignRight)
            self._grid.addWidget(second, line, 3)

    @staticmethod
    def columns(corpus: Corpus) -> list[str]:
        """Those to offer in `by`, best first. It runs on a thread."""
        return [*_dividing(corpus), *(way for way in ways_to_split(corpus) if way not in corpus.columns)]

    def offer_columns(self) -> None:
        corpus, columns = self._workspace.corpus, self.columns

        def work(_: object) -> tuple[list[str], list[str]]:
            if corpus is None:
                return [], []
            shared = [name for name, each in groupings(corpus).items() if each.sizes.max() > 1]
            return columns(corpus), shared

        self._workspace.jobs.start(f"columns of {self.KIND}", None, work, lambda found: self._offer(*found))

    def _offer(self, columns: list[str], units: list[str]) -> None:
        by, unit = self._asked or (self.by.currentText(), self.unit.currentText())
        if columns:
            self._asked = None
        elif self._asked:  # the question stays legible while the corpus is missing
            columns, units = [by], [unit] * (unit != _DOCUMENTS)
        refill(self.by, columns, by)
        refill(self.unit, [_DOCUMENTS, *units], unit)
        self.by.currentIndexChanged.emit(self.by.currentIndex())

    @property
    def cuts(self) -> list[str]:
        return self.at.text().replace(",", " ").split()

    @property
    def conditions(self) -> list[str]:
        return split_conditions(self.where.text())

    @property
    def chosen_words(self) -> list[str]:
        return self.words.text().replace(",", " ").split()

    def question(self) -> Question:
        """Raises W2VError, which names a control, if one has yet to be filled in."""
        return {
            "words": [*self.chosen_words],
            "by": self.by.currentText(),
            "at": [*self.cuts],
            "where": [*self.conditions],
            "unit": self.unit.currentText() if self.unit.currentIndex() > 0 else None,
        }

    def show_question(self, question: Question) -> None:
        """So that a kept finding can be asked again, or a little differently."""
        for field, key in ((self.words, "words"), (self.where, "where"), (self.at, "at")):
            field.setText(as_text(question.get(key)))
        for choice, text in ((self.unit, question.get("unit") or _DOCUMENTS), (self.by, question.get("by"))):
            if text and choice.findText(str(text)) < 0:  # the columns may still be on their way
                choice.addItem(str(text))
            choice.setCurrentText(str(text))
        self._asked = self.by.currentText(), self.unit.currentText()
        self.offer_columns()

    def forget_corpus(self) -> None:
        """A filter or a cut that was meant for another text must not narrow this one."""
        self._asked = None
        self.where.clear()
        self.at.clear()


def _dividing(corpus: Corpus) -> list[str]:
    """A column of hundreds of names, links or checksums makes no groups. Dates and numbers can be cut."""
    times = time_columns(corpus)
    return [
        name
        for name, each in groupings(corpus).items()
        if each.sizes.max() > 1 or len(each.values) <= MAX_PARTS or name in times or are_numbers(each.values)
    ]


class GroupsForm(Form):
    TITLE, KIND, answer = "Groups", "compare", staticmethod(compare)
    ASKS = "Do two groups use a word differently?"
    ADVICE = "Choose the groups, type some words or none, and press Find."

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.groups: list[QComboBox] = [picker("First group", 6), picker("Second group", 6)]
        self._wanted: list[str] = []
        self.words.setPlaceholderText("none, to rank them all")
        self.add_line("Words", holder(row(self.words, self._other_button(), shares=[1])))
        self.add_line("By", self.by, "cut at", self.at)
        self.add_line("Groups", self.groups[0], "and", self.groups[1])
        self.add_line("Only", self.where, "unit", self.unit)
        self.by.activated.connect(self.at.clear)
        for changed in (self.by.currentIndexChanged, self.at.textChanged, self.where.textChanged):
            changed.connect(self._list_groups)
        for choice in self.groups:
            choice.activated.connect(self._remember_groups)

    def question(self) -> Question:
        only = [choice.currentText() for choice in self.groups]
        if not self.by.count():
            raise W2VError("No column, file or folder divides this text. Try “Compare with”.")
        if only[0] == only[1]:
            raise W2VError("Choose two different groups.")
        if only[1] == _EVERY_GROUP and not self.chosen_words:
            raise W2VError(
                "Only two groups can be ranked. Choose two, or type words to follow through them all."
            )
        return super().question() | {"only": [] if only[1] == _EVERY_GROUP else [*only]}

    def show_question(self, question: Question) -> None:
        only = question.get("only")
        self._wanted = list(map(str, only)) if isinstance(only, list) and only else [_EVERY_GROUP]
        super().show_question(question)
        self._list_groups()

    def _other_button(self) -> QPushButton:
        made = QPushButton("Compare with…  ")
        made.setToolTip(tooltip("Another corpus, a project or a vector file, in place of two groups."))
        menu = QMenu(made)
        menu.addAction("Another corpus or model…", self._choose_files)
        menu.addAction("A folder of text…", self._choose_folder)
        made.setMenu(menu)
        return made

    def _choose_files(self) -> None:
        if paths := ask_open_paths(self, "Compare with"):
            self._workspace.part(Findings).compare_with(paths, self.chosen_words)

    def _choose_folder(self) -> None:
        if folder := ask_folder(self, "Compare with"):
            self._workspace.part(Findings).compare_with([folder], self.chosen_words)

    def _remember_groups(self) -> None:
        self._wanted = [choice.currentText() for choice in self.groups]

    def _list_groups(self) -> None:
        corpus, by, cuts, where = self._workspace.corpus, self.by.currentText(), self.cuts, self.conditions

        def work(_: object) -> dict[str, int]:
            return part_sizes(corpus, by, cuts, where) if corpus and by else {}

        # What is still being typed is not yet wrong. Find says so if it stays that way.
        self._workspace.jobs.start("listing the groups", None, work, self._show_groups, lambda _: None)

    def _show_groups(self, sizes: dict[str, int]) -> None:
        """Until the user chooses, the two largest are compared."""
        names = list(sizes)[:MAX_PARTS]
        largest = sorted(sorted(names, key=lambda name: -sizes[name])[:2], key=names.index)
        entries = names + [_EVERY_GROUP] * (2 < len(sizes) <= MAX_PARTS)
        wanted = [*self._wanted, *largest]
        first = next((name for name in wanted if name in names), "")
        refill(self.groups[0], names, first)
        refill(self.groups[1], entries, next((name for name in wanted if name in {*entries} - {first}), ""))
        self.at.setEnabled(bool(self.at.text()) or any(letter.isdigit() for letter in "".join(names)))
        more = f"These are the first {MAX_PARTS} of {len(sizes):,} groups. Dates can be cut into periods."
        self.problem.emit(more if len(sizes) > MAX_PARTS else "")


class TimeForm(Form):
    TITLE, KIND, answer = "Time", "trend", staticmethod(trend)
    ASKS = "How has the use of a word changed?"
    ADVICE = "Type a few words and press Find."
    columns = staticmethod(time_columns)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        tip = "Optional: a query. Without one, the chart shows each word's distance from its first period."
        self.toward = self.field("Toward", "optional, such as welfare - army", tip)
        self.at.setPlaceholderText("automatic")
        self.words.setPlaceholderText("such as security, power")
        self.add_line("Words", self.words)
        self.add_line("Toward", self.toward)
        self.add_line("By", self.by, "cut at", self.at)
        self.add_line("Only", self.where, "unit", self.unit)

    def question(self) -> Question:
        if not self.by.count():
            raise W2VError("No column or file name of this text holds dates or numbers.")
        if not self.chosen_words:
            raise W2VError("Type at least one word in Words.")
        return super().question() | {"toward": self.toward.text().strip()}

    def show_question(self, question: Question) -> None:
        super().show_question(question)
        self.toward.setText(as_text(question.get("toward")))


class ScoresForm(Form):
    TITLE, KIND, answer = "Scores", "score", staticmethod(score)
    ASKS = "How much of an idea is in each document?"
    ADVICE = "Type a few words for it or choose a word list, and press Find."

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.words.setPlaceholderText("such as war, army, fight*")
        self.against = self.field("Against", "optional: the opposite pole")
        self.at.setPlaceholderText("automatic")
        self.by.setToolTip(tooltip("Groups or dates to plot the score by, or ratings to check it against."))
        self.lists = {
            field: picker(f"List for {field.accessibleName()}", 5) for field in (self.words, self.against)
        }
        for field, box in self.lists.items():
            box.textActivated.connect(partial(self._take_list, field))
            self.add_line(field.accessibleName(), holder(row(field, box, shares=[2, 1])))
        self.add_line("By", self.by, "cut at", self.at)
        self.add_line("Only", self.where, "unit", self.unit)
        self.by.activated.connect(self.at.clear)
        workspace.lists.changed.connect(self._offer_lists)
        self._offer_lists()

    @staticmethod
    def columns(corpus: Corpus) -> list[str]:
        return [*dict.fromkeys([*time_columns(corpus)[:1], *Form.columns(corpus)]), _NO_GROUPS]

    def question(self) -> Question:
        if not self.words.text().strip():
            raise W2VError("Type at least one word in Words, or choose a word list.")
        question = super().question() | {"query": self.words.text(), "against": self.against.text().strip()}
        del question["words"]
        is_grouped = self.by.currentIndex() < self.by.count() - 1
        return question if is_grouped else question | {"by": "", "at": [], "unit": None}

    def show_question(self, question: Question) -> None:
        super().show_question(question | {"by": question.get("by") or _NO_GROUPS})
        for field, key in ((self.words, "query"), (self.against, "against")):
            asked = question.get(key)
            field.setText(_as_query(map(str, asked)) if isinstance(asked, list) else as_text(asked))

    def _offer_lists(self) -> None:
        named = self._workspace.lists.named
        for box in self.lists.values():
            refill(box, ["From a word list…", *named], "")
            box.setVisible(bool(named))

    def _take_list(self, field: QLineEdit, name: str) -> None:
        if self.lists[field].currentIndex():
            field.setText(_as_query(self._workspace.lists.named[name]))
            self.lists[field].setCurrentIndex(0)


def _as_query(entries: Iterable[str]) -> str:
    return ", ".join(map(quoted, entries))


class SensesForm(Form):
    TITLE, KIND, answer = "Senses", "senses", staticmethod(senses)
    ASKS = "In what different ways is one word used?"
    ADVICE = "Type a word and press Find."

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.count = picker("Number of senses", 8)
        self.count.addItems(["as suggested", *map(str, range(1, MOST_SENSES + 1))])
        tip = "Your names for the senses, in order, with commas between. Senses with one name are joined."
        self.names = self.field("Names", "optional, such as nations, electricity", tip)
        self.words.setPlaceholderText("one word, or its forms")
        self.at.setPlaceholderText("automatic")
        self.add_line("Word", self.words, "senses", self.count)
        self.add_line("Names", self.names)
        self.add_line("Count by", self.by, "cut at", self.at)
        self.add_line("Only", self.where)
        for regrouped in (self.words.textEdited, self.where.textEdited, self.count.activated):
            regrouped.connect(self.names.clear)

    @staticmethod
    def columns(corpus: Corpus) -> list[str]:
        return list(dict.fromkeys([_NO_GROUPS, *time_columns(corpus), *_dividing(corpus)]))

    def question(self) -> Question:
        if not self.chosen_words:
            raise W2VError("Type a word in Word.")
        names = self.names.text().strip(", ")
        return {
            "word": ",".join(self.chosen_words),
            "k": self.count.currentIndex() or None,
            "names": [name.strip() for name in names.split(",")] if names else [],
            "by": self.by.currentText() if self.by.currentIndex() > 0 else "",
            "at": [*self.cuts],
            "where": [*self.conditions],
        }

    def show_question(self, question: Question) -> None:
        for choice in (self.by, self.count):
            choice.setCurrentIndex(0)
        super().show_question(question | {"words": question.get("word")})
        self.count.setCurrentText(as_text(question.get("k")))
        self.names.setText(as_text(question.get("names")))


class AssociationForm(Form):
    TITLE, KIND, answer = "Association", "association", staticmethod(association)
    ASKS = "Do the words X lean toward A, and the words Y toward B?"
    ADVICE = "Fill in the four lists and press Find."

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        examples = {
            "Targets X": "rose, tulip, lily",
            "Targets Y": "wasp, moth, flea",
            "Attributes A": "joy, love, peace",
            "Attributes B": "pain, grief, filth",
        }
        self.lists = {title: self.field(title, f"such as {words}") for title, words in examples.items()}
        for title, field in self.lists.items():
            self.add_line(title, field)

    def question(self) -> Question:
        if empty := [title for title, field in self.lists.items() if not field.text().strip()]:
            raise W2VError(f"Type some words in {empty[0]}.")
        x, y, a, b = (field.text() for field in self.lists.values())
        return {"targets": [x, y], "attributes": [a, b]}

    def show_question(self, question: Question) -> None:
        pairs = (question.get(key) for key in ("targets", "attributes"))
        typed = [words for pair in pairs if isinstance(pair, list) for words in pair]
        for field, words in zip(self.lists.values(), typed, strict=False):
            field.setText(as_text(words))


FORMS: tuple[type[Form], ...] = (GroupsForm, TimeForm, SensesForm, AssociationForm, ScoresForm)
