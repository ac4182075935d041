"""The report's tables of names and values."""

from typing import TYPE_CHECKING, Any

from w2vgui.core.fields import describe
from w2vgui.project.project import Project
from w2vgui.project.versions import trained_with
from w2vgui.report.curves import loss_tracks
from w2vgui.training.snapshot import Snapshot

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

Facts = dict[str, str]


def fact_tables(project: Project, corpus: "Corpus | None") -> dict[str, Facts]:
    link, snapshot = project.corpus, project.snapshot
    tables = {
        "Corpus": _corpus(project, corpus),
        "Model": _model(project),
        "Training settings": _settings(snapshot.settings) if snapshot else {},
        "Reading settings": _settings(link.settings) if link else {},
        "Trained with": dict(trained_with(snapshot)) if snapshot else {},
    }
    return {title: facts for title, facts in tables.items() if facts}


def _corpus(project: Project, corpus: "Corpus | None") -> Facts:
    link = project.corpus
    if link is None:
        return {}
    facts = {"Name": link.name, "Words": f"{link.words:,}"}
    if corpus:
        facts["Distinct words"] = f"{len(corpus.vocabulary):,}"
        facts["Documents"] = f"{corpus.document_count:,}"
        facts["Passages"] = f"{corpus.tokens.passage_count:,}"
        if corpus.skipped:
            facts["Files left out"] = f"{len(corpus.skipped):,}"
    return facts | {"Fingerprint": link.fingerprint}


def _model(project: Project) -> Facts:
    facts = {"Words with a vector": f"{len(project.embedding):,}", "Dimension": str(project.embedding.dim)}
    return facts | (_training(project.snapshot) if project.snapshot else {})


def _training(snapshot: Snapshot) -> Facts:
    status = snapshot.status
    return {
        "Training time": f"{status.seconds:.2f} s"
        + ("" if status.finished else f", stopped at {status.share:.0%}"),
        "Words held out": f"{status.held_out_words:,}",
        **{f"Last {track.name}": f"{track.values[-1]:.3f}" for track in loss_tracks(snapshot.curve)},
    }


def _settings(settings: Any) -> Facts:
    values = {
        setting.label: getattr(settings, name) for name, setting in describe(settings.__class__).items()
    }
    return {label: _shown(value) for label, value in values.items() if value not in ("", ())}


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, tuple) else str(value)
