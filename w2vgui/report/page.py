"""One HTML page about a model, which needs no other file and runs no script."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, StrictUndefined

from w2vgui.analysis.evaluation import Score
from w2vgui.analysis.stability import TOP, Stability
from w2vgui.core.figures import as_image, printable
from w2vgui.core.progress import Progress
from w2vgui.core.resources import RESOURCES
from w2vgui.findings.finding import Finding
from w2vgui.maps.figures import scene_figure
from w2vgui.maps.scene import Scene
from w2vgui.project.project import Project
from w2vgui.report.answers import answered
from w2vgui.report.curve_figure import curve_figure
from w2vgui.report.curves import saved_tracks
from w2vgui.report.finding_section import finding_section
from w2vgui.report.methods import WORD2VEC, fact_tables, how_it_repeats, methods_paragraph, repeat_command

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus


def report_page(
    name: str,
    project: Project,
    corpus: "Corpus | None",
    *,
    scene: Scene,
    queries: Sequence[str],
    options: Mapping[str, Any],
    stability: Stability | None,
    scores: Sequence[Score],
    findings: Iterable[Finding],
    with_passages: bool,
    progress: Progress,
) -> bytes:
    """`options` are those of `ask`."""
    snapshot, quoted_corpus = project.snapshot, corpus if with_passages else None
    answers, findings = [], list(findings)
    for done, query in enumerate(queries):
        progress("Answering the queries", 0.4 * done / len(queries))
        answers.append(answered(project.embedding, query, options, stability, quoted_corpus))
    progress("Drawing the curves", 0.4)
    curves = (
        as_image(curve_figure(snapshot.curve, saved_tracks(project)))
        if snapshot and len(snapshot.curve.epoch)
        else ""
    )
    progress("Drawing the map", 0.6)
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    cited = {reference for finding in findings for reference in finding.references}
    page = environment.from_string((RESOURCES / "report.html").read_text(encoding="utf-8")).render(
        name=name,
        methods=methods_paragraph(project, stability, options.get("rank", "careful")),
        tables=fact_tables(project, corpus),
        findings=[finding_section(each, project.embedding, quoted_corpus) for each in findings],
        references=sorted(cited | {WORD2VEC} if snapshot else cited),
        curves=curves,
        map=as_image(scene_figure(scene)),
        answers=answers,
        has_counts=project.embedding.vocabulary.has_counts,
        stability=stability,
        top=options.get("n", TOP),
        scores=scores,
        command=repeat_command(snapshot, project.corpus) if snapshot else "",
        repeats=how_it_repeats(snapshot, project.corpus) if snapshot else "",
    )
    progress("Writing the report", 1.0)
    return printable(page).encode(errors="replace")
