"""What the pane shows in place of an answer: examples to try, or why a query has none."""

import re
from bisect import bisect
from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from w2vgui.analysis.examples import example_queries
from w2vgui.qt.widgets.controls import STRETCH, button, column, scrolling
from w2vgui.qt.widgets.labels import Label, literal
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.lookup import UnknownWord
from w2vgui.vectors.query import quoted
from w2vgui.workspace.workspace import Workspace

_JOB = "example queries"
_MOST_OFFERS = 9
_STAGES = (0.03, 0.3)  # of a run. Examples chosen before the first rest on chance.
_FORMS = (
    "Ask for a word, or for a sum with weights and parentheses. a : b :: c : ? is an analogy. "
    "Two words with a comma between give their similarity; three or more, the odd one out. "
    'Put a word with signs in quotes: "c++".'
)
_NO_MODEL = "Open a text and press Train, or open a project or a vector file. Then click a word on the map."
_UNTRAINED = "Press Train, then click a word on the map or type one above. Passages can be looked up already."


class Prompts(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.title, self.reason = Label(role="heading", wrap=True), Label(wrap=True)
        self.lead, self.forms = Label(role="muted", wrap=True), Label(_FORMS, "muted", wrap=True)
        self._queries: list[str] = []
        self._links = [button("", partial(self._ask, i), "link") for i in range(_MOST_OFFERS)]
        for link in self._links:
            link.setMinimumWidth(1)
        offers = column(*self._links, spacing=0)
        page = column(self.title, self.reason, self.lead, offers, self.forms, STRETCH, spacing=8)
        self.setLayout(column(scrolling(page)))
        self._examples: list[str] = []
        self._stage: object = None
        workspace.model_replaced.connect(self._drop_examples)

    @property
    def offers(self) -> list[QPushButton]:
        return self._links[: len(self._queries)]

    def refresh(self) -> None:
        workspace = self._workspace
        error = workspace.selection.error
        if workspace.embedding is None:
            self._say("No vectors yet", _NO_MODEL if workspace.corpus is None else _UNTRAINED)
        elif isinstance(error, UnknownWord):
            close = [(word, self._corrected(error.word, word)) for word in error.suggestions]
            self._say("No vector for that word", error.reason, "Close spellings:", close)
        elif error:
            self._say("No answer", str(error))
        else:
            examples = [(query, query) for query in self._examples_for(workspace.embedding)]
            self._say("Explore the words", "", "Click a word on the map, or try one of these:", examples)
        self.forms.setVisible(workspace.embedding is not None and not isinstance(error, UnknownWord))

    def _examples_for(self, embedding: Embedding) -> list[str]:
        """Chosen only a few times in a run, so that they don't move under the pointer."""
        workspace, snapshot = self._workspace, self._workspace.snapshot
        stage = workspace.training.state == "idle", bisect(_STAGES, snapshot.status.share if snapshot else 1)
        if stage != self._stage and workspace.moment is None:
            self._stage = stage
            workspace.jobs.start(_JOB, None, lambda _: example_queries(embedding), self._take_examples)
        return self._examples

    def _take_examples(self, examples: list[str]) -> None:
        self._examples = examples
        self.refresh()

    def _drop_examples(self) -> None:
        self._workspace.jobs.cancel(_JOB)
        self._stage = None
        self._take_examples([])

    def _corrected(self, wrong: str, right: str) -> str:
        whole = rf'["“]?(?<!\w){re.escape(wrong)}(?!\w)["”]?'
        query, changes = re.subn(whole, lambda _: quoted(right), self._workspace.selection.query)
        return query if changes else quoted(right)

    def _say(self, title: str, reason: str, lead: str = "", offers: Sequence[tuple[str, str]] = ()) -> None:
        """Each offer is its label and its query."""
        self.title.setText(title)
        self.reason.say(reason)
        self.lead.say(lead if offers else "")
        self._queries = [query for _, query in offers]
        for i, link in enumerate(self._links):
            link.setVisible(i < len(offers))
            link.setText(literal(offers[i][0]) if i < len(offers) else "")

    def _ask(self, index: int) -> None:
        self._workspace.selection.select(self._queries[index])
