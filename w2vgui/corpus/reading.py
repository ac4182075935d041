"""The two ways to make a Corpus: from files, and from text in hand."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from w2vgui.core.conditions import Condition, in_words
from w2vgui.core.errors import W2VError
from w2vgui.core.fields import checked_choices
from w2vgui.core.progress import Progress, part_of, silent
from w2vgui.core.read_settings import LEGACY, ReadSettings
from w2vgui.core.spelling import fold
from w2vgui.core.wording import number_of, shortened
from w2vgui.corpus.corpus import Corpus
from w2vgui.corpus.digests import FileDigests
from w2vgui.corpus.documents import Collector, Document
from w2vgui.corpus.filters import documents_matching
from w2vgui.corpus.languages import chosen_language, detected_language
from w2vgui.corpus.phrases import pauses_kept, with_phrases
from w2vgui.corpus.repeats import notes_on_copies, without_duplicates, without_repeated_lines
from w2vgui.corpus.samples import FIRST_EDITIONS, SAMPLES
from w2vgui.corpus.scanning import Layout, scan
from w2vgui.corpus.sources.gathering import STDIN, gather
from w2vgui.corpus.sources.source import AmbiguousColumn, UnusableTable, printable
from w2vgui.corpus.spellings import merged_spellings
from w2vgui.corpus.stop_words import stop_words
from w2vgui.corpus.summary import placeholder_notes, tally_notes
from w2vgui.corpus.words import PauseFinder, Tokeniser

__all__ = ["AmbiguousColumn", "UnusableTable", "read_corpus", "read_texts"]

Location = str | os.PathLike[str]
_SAMPLE = "sample:"
_GATHERING_SHARE = 0.4
_REASONS_SHOWN = 5


def read_corpus(*paths: Location | Iterable[Location], progress: Progress = silent, **choices: Any) -> Corpus:
    """Reads files, folders and archives; "-" is standard input. `choices` are the fields of ReadSettings."""
    groups = (
        group if isinstance(group, Iterable) and not isinstance(group, str) else [group] for group in paths
    )
    given = list(dict.fromkeys(_as_path(path) for group in groups for path in group))
    if not given or "" in given:
        raise W2VError("Name a file or folder to read.")
    choices = checked_choices(ReadSettings, choices)
    if len(given) == 1 and given[0].startswith(_SAMPLE):
        return _read_sample(given[0], progress, choices)
    settings = ReadSettings(**choices)
    if settings.table_path:
        settings = replace(settings, metadata=str(Path(settings.table_path).resolve()))
    collector = _collector(settings)
    files, tables = gather(given, collector, settings, part_of(progress, 0, _GATHERING_SHARE))
    lasting = all(path != STDIN and (Path(path).is_file() or Path(path).is_dir()) for path in given)
    skipped, gathered = (name for name, _ in collector.skipped), part_of(progress, _GATHERING_SHARE, 1)
    digests = FileDigests.of(files, skipped, gathered, tables) if lasting else FileDigests()
    name = "standard input" if given[0] == STDIN else printable(Path(given[0]).resolve().name or given[0])
    if len(given) > 1:
        name += f" and {len(given) - 1:,} more"
    corpus = _build(name, collector, settings, gathered)
    sources = tuple(str(Path(path).resolve()) for path in given if lasting)
    return replace(corpus, files=files + tables, sources=sources, digests=digests, chosen=frozenset(choices))


def _read_sample(source: str, progress: Progress, choices: dict[str, Any]) -> Corpus:
    key = source.removeprefix(_SAMPLE)
    if not (sample := (SAMPLES | FIRST_EDITIONS).get(key)):
        raise W2VError(f"There is no sample called {key!r}. The samples are: {', '.join(SAMPLES)}.")
    corpus = read_texts(sample.documents(), name=sample.title, progress=progress, **choices)
    notes = [*filter(None, [sample.credit]), *corpus.notes]
    return replace(corpus, sources=(source,), chosen=frozenset(choices), notes=notes)


def _as_path(path: object) -> str:
    if not isinstance(path, str | os.PathLike) or "\n" in os.fspath(path):
        raise W2VError(
            f"A corpus is read from paths, not from {shortened(repr(path), 40)}. For text, use read_texts."
        )
    return os.fspath(path)


def read_texts(
    documents: Iterable[tuple[str, str] | Document], *, name: str, progress: Progress = silent, **choices: Any
) -> Corpus:
    """Reads documents that are given as a name and a text."""
    settings = ReadSettings(**checked_choices(ReadSettings, choices))
    collector = _collector(settings)
    for each in documents:
        progress(f"Reading {name}", 0)
        document = each if isinstance(each, Document) else Document(*each)
        if not collector.add(document, {"file": document.name, "folder": ""}):
            collector.tally["empty"] += 1
    return _build(name, collector, settings, progress)


def _collector(settings: ReadSettings) -> Collector:
    """Options that can't work are refused now, before any file is read."""
    language = chosen_language(settings.language)
    stop_words(settings.stop_words, "en" if language is None else language)
    merged_spellings(settings.merge, settings.keep_case, fold)
    return Collector(settings.line_ends)


def _scanned(
    name: str, collector: Collector, settings: ReadSettings, language: str, progress: Progress
) -> tuple[Corpus, Layout]:
    """The documents that the filter keeps, and the layout of all that was scanned."""
    tokeniser = Tokeniser(settings, language, collector.lemmas)
    marks_pauses = settings.phrases and settings.split != LEGACY
    tokens, whole = scan(
        collector.store, PauseFinder(tokeniser) if marks_pauses else tokeniser, name, progress
    )
    corpus = Corpus(
        name=name,
        sources=(),
        settings=settings,
        tokens=tokens,
        document_starts=np.searchsorted(whole.places[:, 0], [*collector.offsets, collector.store.size]),
        catalogue=collector.catalogue(),
        store=collector.store,
        places=whole.places,
        tokenisers={0: tokeniser},
        language=language,
        notes=[
            *collector.notes,
            *collector.leave_out.notes(),
            *tally_notes(collector.tally, collector.decoded),
        ],
        skipped=collector.skipped,
        tables=collector.tables,
        table_columns=collector.table_columns,
    )
    return _filtered(corpus) if settings.where and len(corpus.tokens) else corpus, whole


def _build(name: str, collector: Collector, settings: ReadSettings, progress: Progress) -> Corpus:
    scanned = 0.6 if settings.phrases else 1.0
    chosen, scanning = chosen_language(settings.language), part_of(progress, 0, scanned)
    language = detected_language(collector.store) if chosen is None else chosen
    corpus, whole = _scanned(name, collector, settings, language, scanning)
    # A filter may keep one language of several.
    kept = detected_language(corpus.store, corpus.places) if settings.where and chosen is None else ""
    if kept not in ("", language):
        corpus, whole = _scanned(name, collector, settings, kept, part_of(progress, scanned, scanned))
    if settings.drop_duplicates and len(corpus.tokens):
        corpus = without_duplicates(corpus, part_of(progress, scanned, scanned))
    if settings.drop_repeated_lines and len(corpus.tokens):
        corpus = without_repeated_lines(corpus, part_of(progress, scanned, scanned))
    if not len(corpus.tokens):
        raise _no_words(corpus)
    copies = [] if settings.drop_duplicates else notes_on_copies(corpus)
    corpus = replace(corpus, notes=[*copies, *corpus.notes, *placeholder_notes(corpus.vocabulary)])
    if settings.phrases:
        pauses = pauses_kept(whole, corpus.tokens, corpus.places)
        tokens, phrases = with_phrases(corpus.tokens, pauses, settings, part_of(progress, scanned, 1))
        note = f"Found {number_of(len(phrases), 'phrase')}."
        corpus = replace(corpus, tokens=tokens, phrases=phrases, notes=[*corpus.notes, note])
    return replace(corpus, fingerprint=corpus.tokens.fingerprint)


def _filtered(corpus: Corpus) -> Corpus:
    conditions = [Condition.parse(text, corpus.columns) for text in corpus.settings.where]
    kept, before = documents_matching(corpus, conditions), number_of(corpus.document_count, "document")
    note = f"Kept {len(kept):,} of {before}, with {in_words(conditions)}."
    return replace(corpus.select(kept), notes=[*corpus.notes, note])


def _no_words(corpus: Corpus) -> W2VError:
    found = f"{corpus.name} has 0 words" + (
        f" in {number_of(corpus.document_count, 'document')}." if corpus.document_count else "."
    )
    reasons = [f"Skipped {name}: {reason}." for name, reason in corpus.skipped[:_REASONS_SHOWN]]
    if len(corpus.skipped) > _REASONS_SHOWN:
        reasons.append(f"Skipped {len(corpus.skipped) - _REASONS_SHOWN:,} more.")
    advice = "Choose files with text in them"
    advice += "." if corpus.settings == ReadSettings() else ", or other reading options."
    return W2VError(" ".join([found, *corpus.notes, *reasons, advice]))
