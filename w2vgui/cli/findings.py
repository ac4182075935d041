"""w2vgui findings MODEL [NAME], and how every command prints and saves a finding."""

import argparse
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn, TypeVar

from w2vgui.api.findings import quoted_corpus, save_finding, table_with_text
from w2vgui.api.model import Model
from w2vgui.cli.flags import add_count, add_json
from w2vgui.cli.guard import FINDING
from w2vgui.cli.inputs import add_moved_corpus, later_filter, model_from, source_from
from w2vgui.cli.output import print_json, print_records, progress_bar, remark
from w2vgui.core.errors import Cancelled, W2VError
from w2vgui.core.files import check_output
from w2vgui.core.project_signs import PROJECT_SUFFIX
from w2vgui.findings.finding import Finding
from w2vgui.findings.showing import passages_of, question_in_words
from w2vgui.project.sections import FINDINGS

Answer = TypeVar("Answer")
_DETAILS_SHOWN = 5  # words, whose nearest words and passages a person can still read through


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a project")
    parser.add_argument("name", nargs="?", metavar="NAME", help="show this finding (default: list them all)")
    add_count(parser, "rows to print; 0 is all", 20, least=0)
    change = parser.add_mutually_exclusive_group()
    change.add_argument("--rename", metavar="TEXT", help="give it this name, and save the project")
    change.add_argument("--remove", action="store_true", help="remove it, and save the project")
    add_finding_flags(parser)
    add_moved_corpus(parser)


def run(args: argparse.Namespace) -> None:
    edits = args.remove or args.rename is not None
    if edits and args.output:
        raise W2VError("Rename or remove a finding in one command, and write it with -o in another.")
    model = model_from(args.model, True if edits else [FINDINGS.name], args.moved_corpus)
    if args.name is None:
        if edits or args.output:
            raise W2VError("Give the name of a finding. Without one, the command lists them.")
        listing = (
            {
                "name": each.name,
                "kind": each.kind,
                "question": question_in_words(each),
                "verdict": each.verdict,
            }
            for each in model.findings
        )
        print_records(listing, args.json)
        if not model.findings:
            remark(f"{model.name} has no findings. To keep one, give its command -o {args.model}.")
    elif not edits:
        protect_inputs(args, model.inputs)
        show_finding(args, model.findings[args.name], model, args.n)
    else:
        if args.remove:
            model.findings.remove(args.name)
        else:
            model.findings.rename(args.name, args.rename)
        model.save(args.model)


def add_finding_flags(parser: argparse.ArgumentParser) -> None:
    add_json(parser)
    parser.add_argument(
        "-o",
        "--output",
        action="append",
        default=[],
        metavar=FINDING,
        help="save the whole table (.csv), the figure (.png, .svg) or all of it (.json), "
        "or keep it in a project (.w2v); repeatable",
    )


def ask_source(
    args: argparse.Namespace, function: Callable[..., Answer], *question: object, **options: object
) -> tuple[Answer, Model]:
    """The answer of one of `api`'s functions about SOURCE, and its model. A corpus is trained first."""
    from w2vgui.api.training import train

    options["where"] = later_filter(args, args.source)
    source = source_from(args)
    if isinstance(source, Model):
        protect_inputs(args, source.inputs)
    else:
        with suppress(Cancelled):  # the function checks its question before it reports any progress
            function(source, *question, **options, progress=_cancel)
    with progress_bar() as progress:
        model = source if isinstance(source, Model) else train(source, progress=progress)
        return function(model, *question, **options, progress=progress), model


def _cancel(stage: str, share: float) -> NoReturn:
    raise Cancelled


def protect_inputs(args: argparse.Namespace, inputs: list[Path]) -> None:
    """Only the open project can tell which files its corpus has."""
    for path in args.output:
        if Path(path).suffix.lower() != PROJECT_SUFFIX:
            check_output(path, inputs)


def show_finding(
    args: argparse.Namespace,
    finding: Finding,
    model: Model,
    n: int | None = None,
    *,
    with_summary: bool = False,
) -> None:
    """Prints n rows of the first table, or all. `with_summary` makes the JSON an object, with "rows"."""
    records = list(table_with_text(model, finding.table, n or None).records())
    if args.json and with_summary:
        print_json(finding.summary | {"rows": records})
    else:
        print_records(records, args.json)
    remark_on_finding(args, finding, model)
    for path in args.output:
        save_finding(model, finding, path)


def remark_on_finding(args: argparse.Namespace, finding: Finding, model: Model) -> None:
    for text in (finding.verdict, *finding.notes):
        remark(text)
    if len(finding.details) <= _DETAILS_SHOWN and not args.json:
        _remark_on_details(finding, model)


def _remark_on_details(finding: Finding, model: Model) -> None:
    corpus = quoted_corpus(model, finding)
    for detail in finding.details:
        if detail.remark:
            remark(detail.remark)
        for part in detail.parts:
            uses = "" if part.uses is None else f" ({part.uses:,} uses)"
            remark(f"{', '.join(filter(None, [detail.word, part.name]))}{uses}: {' '.join(part.nearest)}")
            for line in filter(None, passages_of(corpus, part.quotes[:1])):
                remark(f"    {line.text} ({line.source})")
