"""One HTML page about a model, which needs no other file and runs no script."""

from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, StrictUndefined
from matplotlib.figure import Figure

from w2vgui.analysis.evaluation import Score
from w2vgui.analysis.probes import Track
from w2vgui.core.errors import W2VError
from w2vgui.core.figures import as_svg, printable
from w2vgui.core.files import Paths, atomic_write
from w2vgui.core.progress import Progress, silent
from w2vgui.core.resources import RESOURCES
from w2vgui.experiments.stability import TOP, Stability
from w2vgui.project.project import Project
from w2vgui.report.answers import answered
from w2vgui.report.curve_figure import curve_figure
from w2vgui.report.methods import fact_tables, how_it_repeats, methods_paragraph, repeat_command

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus


@dataclass(frozen=True, eq=False)
class Report:
    name: str
    project: Project
    draw_map: Callable[[], Figure]
    corpus: "Corpus | None" = None
    queries: Sequence[str] = ()
    options: Mapping[str, Any] = field(default_factory=dict)  # of `ask`
    stability: Stability | None = None
    tracks: Sequence[Track] = ()
    scores: Sequence[Score] = ()
    with_passages: bool = False


def write_report(report: Report, path: str | Path, inputs: Paths = (), progress: Progress = silent) -> None:
    page = _page(report, progress)
    progress("Writing the report", 1.0)
    with atomic_write(path, "wb", inputs) as file:
        file.write(printable(page).encode(errors="replace"))


def _page(report: Report, progress: Progress) -> str:
    project, snapshot = report.project, report.project.snapshot
    if report.with_passages and report.corpus is None:
        raise W2VError("Passages need the corpus, which this model doesn't have.")
    quoted_corpus = report.corpus if report.with_passages else None
    answers = []
    for done, query in enumerate(report.queries):
        progress("Answering the queries", 0.4 * done / len(report.queries))
        answers.append(answered(project.embedding, query, report.options, report.stability, quoted_corpus))
    progress("Drawing the curves", 0.4)
    curves = (
        _as_image(curve_figure(snapshot.curve, report.tracks))
        if snapshot and len(snapshot.curve.epoch)
        else ""
    )
    progress("Drawing the map", 0.6)
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.from_string((RESOURCES / "report.html").read_text(encoding="utf-8")).render(
        name=report.name,
        methods=methods_paragraph(project, report.stability),
        tables=fact_tables(project, report.corpus),
        curves=curves,
        map=_as_image(report.draw_map()),
        answers=answers,
        has_counts=project.embedding.vocabulary.has_counts,
        stability=report.stability,
        top=TOP,
        scores=report.scores,
        command=repeat_command(snapshot, project.corpus) if snapshot else "",
        repeats=how_it_repeats(snapshot, project.corpus) if snapshot else "",
    )


def _as_image(figure: Figure) -> str:
    """As an image, a figure can be saved from the page, and its ids and styles can't clash with another's."""
    return "data:image/svg+xml;base64," + b64encode(as_svg(figure).encode()).decode()
