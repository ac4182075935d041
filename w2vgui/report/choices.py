"""What goes into a report when the user doesn't say. Loading this needs no Matplotlib."""

from collections.abc import Sequence
from typing import Any

from w2vgui.core.errors import W2VError
from w2vgui.project.project import Project
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.query import ask

# Words times epochs. Up to this, twenty more trainings take well under a minute.
_QUICK_TRAINING = 30_000_000


def is_quick_to_check(project: Project) -> bool:
    link, snapshot = project.corpus, project.snapshot
    return bool(link and snapshot and link.words * snapshot.settings.epochs <= _QUICK_TRAINING)


def check_queries(embedding: Embedding, queries: Sequence[str], **options: Any) -> None:
    """Refuses a query that has no answer, before any time is spent on the report."""
    for query in queries:
        try:
            ask(embedding, query, **options)
        except W2VError as error:
            raise W2VError(f"The report can't answer “{query}”. {error}") from error
