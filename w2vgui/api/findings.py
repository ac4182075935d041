"""Any finding as a file."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from w2vgui.api.model import Model, load, needs_model
from w2vgui.core.errors import W2VError
from w2vgui.core.files import Paths, atomic_write, write_csv
from w2vgui.core.picture_paths import KINDS
from w2vgui.core.project_signs import PROJECT_SUFFIX
from w2vgui.corpus.corpus import Corpus
from w2vgui.findings.finding import Finding, Part, Table
from w2vgui.findings.showing import needs_text, passages_of, with_text

FILE_KINDS = {**KINDS, "JSON": ".json", "Project": PROJECT_SUFFIX}


class HoldsFinding(Protocol):
    @property
    def finding(self) -> Finding: ...


def check_ending(path: str | Path) -> str:
    if (suffix := Path(path).suffix.lower()) not in FILE_KINDS.values():
        raise W2VError(f"Can't write {path}: the name must end in one of {', '.join(FILE_KINDS.values())}.")
    return suffix


@needs_model
def save_finding(
    model: Model,
    finding: Finding | HoldsFinding | str,
    path: str | Path,
    *,
    table: int = 0,
    inputs: Paths = (),
) -> None:
    """Saves a finding, or the kept one of that name, as the ending of `path` says.

    .png and .svg are its figure, .csv one of its tables, and .json all of it. A .w2v project that exists
    gains the finding and loses nothing; a new one holds `model` too. `inputs` are further files to keep safe.
    """
    finding = model.findings[finding] if isinstance(finding, str) else finding
    finding = model.findings.signed(finding if isinstance(finding, Finding) else finding.finding)
    suffix, inputs = check_ending(path), [*model.inputs, *inputs]
    if suffix == PROJECT_SUFFIX:
        _keep_in_project(model, finding, Path(path))
    elif suffix == ".csv":
        if not -len(finding.tables) <= table < len(finding.tables):
            titles = ", ".join(f"{number} ({each.title})" for number, each in enumerate(finding.tables))
            raise W2VError(f"“{finding.name}” has no table {table}. Its tables are {titles}.")
        whole = table_with_text(model, finding.tables[table])
        write_csv(path, whole.keys, whole.rows, inputs)
    elif suffix == ".json":
        with atomic_write(path, "w", inputs) as file:
            json.dump(_whole(model, finding), file, ensure_ascii=False, indent=2)
    else:
        from w2vgui.core.figures import save_figure
        from w2vgui.report.finding_figure import finding_figure

        save_figure(finding_figure(finding), path, inputs)


def table_with_text(model: Model, table: Table, most: int | None = None) -> Table:
    """The corpus is read only for a table that quotes it, or that was saved without its columns."""
    return with_text(table, model.corpus if needs_text(table) or table.lacks_own_values else None, most)


def quoted_corpus(model: Model, finding: Finding) -> Corpus | None:
    """None if no detail has passages, or the corpus is gone: the rest of the finding needs no text."""
    with suppress(W2VError):
        if any(part.quotes for detail in finding.details for part in detail.parts):
            return model.corpus
    return None


def _keep_in_project(model: Model, finding: Finding, path: Path) -> None:
    if path.is_file() and path.stat().st_size:
        model = load(path)
    elif model.project.unread and model.path:
        model = load(model.path)
    model.findings.add(finding)
    model.save(path)


def _whole(model: Model, finding: Finding) -> dict[str, Any]:
    corpus = quoted_corpus(model, finding)
    details = [
        {
            "word": detail.word,
            "part": part.name,
            "uses": part.uses,
            "nearest": part.nearest,
            "remark": detail.remark,
        }
        | {
            "passages": [
                {"source": line.source, "text": line.text}
                for line in filter(None, passages_of(corpus, part.quotes))
            ]
        }
        for detail in finding.details
        for part in detail.parts or [Part("")]  # a remark may be all that there is
    ]
    keys = ("kind", "name", "question", "verdict", "notes", "summary", "method", "references", "model")
    tables = {table.title: list(table_with_text(model, table).records()) for table in finding.tables}
    return {key: getattr(finding, key) for key in keys} | {"tables": tables, "details": details}
