"""The curves and the report, from Python."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from w2vgui.analysis.examples import example_queries
from w2vgui.analysis.probes import Track
from w2vgui.api.evaluation import Benchmarks, evaluate, read_benchmarks
from w2vgui.api.model import Model, needs_model
from w2vgui.core.errors import W2VError
from w2vgui.core.files import Paths, atomic_write, check_output, check_promise, write_csv
from w2vgui.core.picture_paths import check_picture_path
from w2vgui.core.progress import Progress, silent
from w2vgui.project.project import CorpusLink
from w2vgui.report.answers import check_queries, is_quick_to_check
from w2vgui.report.curves import PARTIAL, loss_tracks, saved_tracks
from w2vgui.training.snapshot import LossCurve

if TYPE_CHECKING:
    from w2vgui.analysis.stability import Stability
    from w2vgui.corpus.corpus import Corpus
    from w2vgui.maps.scene import Scene


@needs_model
def save_curves(model: Model, path: str | Path) -> None:
    """The loss, and any probes and benchmark followed in the window, as .png, .svg or .csv."""
    if model.snapshot is None:
        raise W2VError(f"{model.path or 'This model'} holds only vectors, not the curves of their training.")
    write_curves(model.snapshot.curve, saved_tracks(model.project), path, model.inputs)


def write_curves(curve: LossCurve, tracks: Sequence[Track], path: str | Path, inputs: Paths = ()) -> None:
    """The suffix of `path` chooses a figure or a table."""
    suffix, inputs = Path(path).suffix.lower(), list(inputs)
    check_picture_path(path, inputs)
    if not len(curve.epoch):
        raise W2VError(f"Can't write {path}: the training stopped before any loss was measured.")
    if suffix == ".csv":
        rows = (
            (track.name, track.measure, epoch, value, PARTIAL if i < track.partial else "")
            for track in [*loss_tracks(curve), *tracks]
            for i, (epoch, value) in enumerate(zip(track.epochs, track.values, strict=True))
        )
        write_csv(path, ("curve", "measure", "epoch", "value", "note"), rows, inputs)
    else:
        from w2vgui.core.figures import save_figure
        from w2vgui.report.curve_figure import curve_figure

        save_figure(curve_figure(curve, tracks), path, inputs)


@needs_model
def save_report(
    model: Model,
    path: str | Path,
    queries: str | Iterable[str] | None = None,
    *,
    runs: int | None = None,
    benchmarks: Benchmarks = (),
    passages: bool = False,
    scheduler: str | None = None,
    stability: "Stability | None" = None,
    scene: "Scene | None" = None,
    progress: Progress = silent,
    **options: Any,
) -> list[str]:
    """Writes one HTML page, and returns notes on anything that it had to leave out.

    Without `queries`, it shows some examples. `runs` is the number of trainings in the stability check:
    by default 20 for a small corpus, and none for a large one. A check that the model keeps, or a `stability`
    check or map's `scene` that is given, is not made again. `options`, such as `n`, are those of
    `Model.query`.
    """
    from w2vgui.analysis.stability import RUNS
    from w2vgui.api import experiments
    from w2vgui.api.maps import frame_of
    from w2vgui.experiments.stability import check_stability_runs
    from w2vgui.maps.views.words import Look, map_scene
    from w2vgui.project.sections import STABILITY
    from w2vgui.report.page import report_page

    embedding, project = model.embedding, model.project
    benchmarks = read_benchmarks(benchmarks)
    inputs = [*model.inputs, *(Path(each.source) for each in benchmarks if each.source)]
    check_output(path, inputs)
    check_promise(path, ".html", ".htm")
    if queries is None:
        queries = example_queries(embedding)
    queries = [queries] if isinstance(queries, str) else list(queries)
    check_queries(embedding, queries, **options)
    if runs:
        check_stability_runs(runs)
    scores = [evaluate(model, benchmark, progress=progress) for benchmark in benchmarks]
    corpus, notes = _corpus_of(model, progress, is_needed=bool(passages or runs))
    if corpus:
        project = replace(project, corpus=CorpusLink.of(corpus))  # where it was found, if it has moved
    kept = STABILITY.content(project.sections)
    if not stability and kept and runs in (None, kept.runs):
        stability = kept
    if runs is None and not stability and corpus and queries:
        runs = RUNS if is_quick_to_check(project) else 0
        notes += [] if runs else [f"Stability takes long on this corpus. Ask for the check (--runs {RUNS})."]
    if runs and not stability and model.snapshot:
        stability = experiments.stability(model, runs, scheduler=scheduler, progress=progress)
    name = project.corpus.name if project.corpus else model.name or "model"
    scene = scene or map_scene(frame_of(model, "live", None, (), progress), Look())
    page = report_page(
        name,
        project,
        corpus,
        scene=scene,
        queries=queries,
        options=options,
        stability=stability,
        scores=scores,
        findings=model.findings,
        with_passages=passages,
        progress=progress,
    )
    with atomic_write(path, "wb", inputs) as file:
        file.write(page)
    return [*notes, *filter(None, (score.benchmark.warning for score in scores))]


def _corpus_of(model: Model, progress: Progress, is_needed: bool) -> "tuple[Corpus | None, list[str]]":
    if model.project.corpus is None and not is_needed:
        return None, []
    try:
        return model.find_corpus(progress=progress), []
    except W2VError as error:
        if is_needed:
            raise
        return None, [f"{error} The report was written without the corpus, so stability was not checked."]
