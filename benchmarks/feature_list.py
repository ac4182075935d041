"""How each feature is reached from Python, by command, in the window and with its peer. See features.py."""

import csv
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from common import flags_for, timed
from evaluation import gensims
from gensim.models import KeyedVectors
from gensim.test.utils import datapath
from PySide6.QtWidgets import QDialog
from reading import gensim_reading
from sklearn.manifold import TSNE
from training import STANDARD, with_gensim, write_words
from vectors import for_gensim
from window import START

import w2vgui
from w2vgui.corpus.stop_words import ENGLISH
from w2vgui.lesson.pages import PAGES
from w2vgui.maps.layout.methods import DEFAULT_WORDS
from w2vgui.workspace.evidence import Evidence
from w2vgui.workspace.experiments.runs import Runs
from w2vgui.workspace.experiments.stability import StabilityCheck
from w2vgui.workspace.files.reporting import start_report
from w2vgui.workspace.findings import Findings
from w2vgui.workspace.map.state import MapState
from w2vgui.workspace.training.evaluation import Evaluation

DOCUMENT_BYTES, LARGE_BYTES, HUGE_BYTES = 20_000, 5_000_000, 500_000_000
MOST_DOCUMENTS, RUNS = 2000, 4
ANALOGIES = datapath("questions-words.txt")


@dataclass(frozen=True)
class Feature:
    name: str
    python: Callable[[], object] | None
    command: Sequence[object] = ()
    window: Callable[[], object] | None = None
    until: Callable[[], object] | None = None  # by default, until no job is left
    peer: Callable[[], float] | None = None  # gives its seconds
    peer_name: str = "gensim"
    is_needed: bool = False  # by those that follow


class Bench:
    """What each feature leaves for the next."""

    def __init__(self, text: Path, folder: Path, window) -> None:
        self.text, self.folder, self.window, self.workspace = text, folder, window, window.workspace
        self.project, self.table, self.size = folder / "model.w2v", folder / "table.csv", text.stat().st_size
        self.brief = {"epochs": 1} if self.size > LARGE_BYTES else {}
        self.texts = folder / "texts"
        self.write_documents()

    def write_documents(self) -> None:
        """The text as a folder of files with their table, and as one table. Each has a group and a year."""
        self.texts.mkdir()
        with (
            self.text.open(encoding="utf-8-sig") as lines,
            self.table.open("w", encoding="utf-8", newline="") as table,
            (self.texts / "about.csv").open("w") as about,
        ):
            rows, length = csv.writer(table), max(DOCUMENT_BYTES, self.size // MOST_DOCUMENTS)
            rows.writerow(["group", "year", "text"])
            print("file,group,year", file=about)
            for number, document in enumerate(map("".join, iter(partial(lines.readlines, length), []))):
                group, year = "ab"[number % 2], 1950 + number // 2 * 7 % 60
                rows.writerow([group, year, document])
                print(f"text{number}.txt,{group},{year}", file=about)
                (self.texts / f"text{number}.txt").write_text(document, encoding="utf-8")

    def read(self) -> None:
        self.corpus = w2vgui.read_corpus(self.texts)

    def train(self, choices: dict) -> None:
        self.model = w2vgui.train(self.corpus, **choices)
        self.words = [w for w in self.model.words[:200] if w.isalpha() and w not in ENGLISH][4:12]

    def train_gensim(self) -> float:
        write_words(self.corpus.tokens, words := self.folder / "words.txt")
        return with_gensim(words, **STANDARD, epochs=self.model.snapshot.settings.epochs)[0]

    def if_small(self, peer: Callable[[], float]) -> Callable[[], float] | None:
        return peer if self.size <= LARGE_BYTES else None


def features(bench: Bench) -> Iterator[Feature]:
    """Each must be run before the next is asked for."""
    if bench.size < DOCUMENT_BYTES:
        yield from textless(bench)
    for part in (reading, training, questions, pictures, findings, experiments, files):
        yield from part(bench)


def textless(b: Bench) -> Iterator[Feature]:
    tabs, jobs, pages = b.window.tabs, b.workspace.jobs, iter(range(1, len(PAGES)))

    def is_shown() -> bool:
        return jobs.idle and not tabs.panel("Lesson").is_turning

    def turn_pages() -> bool:
        """Each as soon as the last is there, with its formulas."""
        if is_shown() and (page := next(pages, None)):
            tabs.panel("Lesson").tabs.setCurrentIndex(page)
        return is_shown()

    yield Feature("Start the window", None, ["-c", START])
    yield Feature("Open the Lesson", None, (), lambda: tabs.setCurrentIndex(1), is_shown)
    yield Feature(f"Turn its other {len(PAGES) - 1} pages", None, (), turn_pages, turn_pages)
    yield Feature("Set a quiz", w2vgui.quiz, ["quiz"])


def reading(b: Bench) -> Iterator[Feature]:
    def read(name: str, path: Path, *flags: str, **options: object) -> Feature:
        window = partial(b.workspace.open_corpus, [path], **options)
        return Feature(name, partial(w2vgui.read_corpus, path, **options), ["vocab", path, *flags], window)

    yield read("Read with phrases", b.text, "--phrases", phrases=True)
    yield read("Read as lemmas", b.text, "--lemmas", lemmas=True)
    yield read("Read a table, filtered", b.table, "--where", "year<1980", where=["year<1980"])
    ways = b.read, ["vocab", b.texts], partial(b.workspace.open, [b.texts])
    yield Feature("Read text files", *ways, peer=b.if_small(clock(gensim_reading, b.text)), is_needed=True)


def training(b: Bench) -> Iterator[Feature]:
    workspace = b.workspace

    def train(name: str, choices: dict, peer: Callable | None, is_needed: bool) -> Feature:
        workspace.set_choices(choices)
        command = ["train", b.texts, "-o", b.project, *flags_for(choices)]
        start, is_over = workspace.training.start, lambda: workspace.training.is_idle
        return Feature(name, partial(b.train, choices), command, start, is_over, peer, is_needed=is_needed)

    plain = "Train one standard run", STANDARD | b.brief, b.if_small(b.train_gensim)
    default = "Train with the defaults", b.brief, None
    first, last = (default, plain) if b.size > HUGE_BYTES else (plain, default)
    yield train(*first, is_needed=False)
    yield train(*last, is_needed=True)


def questions(b: Bench) -> Iterator[Feature]:
    workspace, model, selection, (word, other, third) = (
        b.workspace,
        b.model,
        b.workspace.selection,
        b.words[:3],
    )
    evidence, evaluation = workspace.part(Evidence), workspace.part(Evaluation)
    keyed, analogy, sentence = for_gensim(model.embedding), f"{word} - {other} + {third}", " ".join(b.words)
    keyed.fill_norms()
    model.embedding.prepare()

    def query(name: str, text: str, *terms: list[str]) -> Feature:
        ways = partial(model.query, text), ["query", b.project, text], partial(selection.select, text)
        return Feature(name, *ways, lambda: selection.answer, clock(keyed.most_similar, *terms))

    def show(view: str, text: str) -> tuple[Callable, Callable]:
        before = evidence.request
        return lambda: (selection.select(text), evidence.show(view)), lambda: evidence.request is not before

    yield query("Neighbours", other, [other])
    yield query("An analogy", analogy, [word, third], [other])
    python, command = lambda: w2vgui.passages(model, third, 30), ["passages", b.project, third, "-n", 30]
    yield Feature("Passages", python, command, *show("passages", third))
    python, command = lambda: w2vgui.why(model, word, other, 15), ["why", b.project, word, other, "-n", 15]
    yield Feature("Why similar", python, command, *show("why", f"{word}, {other}"))
    python, command = lambda: w2vgui.search(model, sentence).rows, ["search", b.project, sentence]
    yield Feature("Search by meaning", python, command, *show("passages", sentence))
    selection.select(word)
    workspace.lists.keep("concept", b.words[:3])
    python, command = lambda: w2vgui.suggest(model, b.words[:3]).rows, ["suggest", b.project, *b.words[:3]]
    yield Feature("Suggest words", python, command, lambda: b.window.sidebar.lists.edit("concept"))
    for dialog in b.window.findChildren(QDialog):
        dialog.reject()
    yield open_tab(b, "Evaluate")
    yield Feature(
        "Evaluate analogies",
        lambda: w2vgui.evaluate(model, ANALOGIES),
        ["evaluate", b.project, ANALOGIES],
        lambda: evaluation.add_files([Path(ANALOGIES)]),
        lambda: evaluation.scores.keys() >= {*evaluation.benchmarks} and Path(ANALOGIES) in evaluation.files,
        b.if_small(clock(gensims, keyed, ANALOGIES)),
    )


def pictures(b: Bench) -> Iterator[Feature]:
    model, tabs, path, (word, other) = b.model, b.window.tabs, b.folder / "picture.png", b.words[:2]
    axis, listed, output = f"{word} - {other}", ",".join(b.words), [b.project, "-o", path]
    tabs.go_to("Map")
    b.workspace.part(MapState).set_axes(axis, "")
    for view, save, question, command in (
        ("Axes", w2vgui.save_axes, axis, ["axes", *output, "-x", axis]),
        ("Graph", w2vgui.save_graph, word, ["map", *output, "--graph", word]),
        ("Heat map", w2vgui.save_heat_map, listed, ["map", b.project, *b.words, "-o", path, "--heat"]),
    ):
        yield Feature(view, partial(save, model, path, question), command, partial(tabs.map.go_to, view))
    tabs.map.go_to("All words")
    yield Feature(
        "Curves", lambda: w2vgui.save_curves(model, path), ["curves", *output], tabs.curves.switch.click
    )
    yield Feature(
        "Report",
        lambda: w2vgui.save_report(model, b.folder / "report.html", word, runs=0),
        ["report", b.project, "-o", b.folder / "report.html", "-q", word, "--runs", 0],
        lambda: start_report(b.workspace, b.folder / "report.html", [word]),
    )


def findings(b: Bench) -> Iterator[Feature]:
    word, pairs = b.words[0], [" ".join(b.words[at : at + 2]) for at in range(0, 8, 2)]

    def finding(name: str, function: Callable, *arguments: object, **question: object) -> Feature:
        window = partial(b.workspace.part(Findings).ask, function, question)
        command = [function.__name__, b.project, *arguments]
        return Feature(name, partial(function, b.model, **question), command, window)

    yield open_tab(b, "Compare")
    yield finding("Groups, one word", w2vgui.compare, "--by=group", "--word", word, by="group", words=[word])
    yield finding("Groups, all words", w2vgui.compare, "--by=group", by="group")
    yield finding("Trend", w2vgui.trend, word, "--by=year", words=[word], by="year")
    yield finding("Senses", w2vgui.senses, word, word=word)
    yield finding("Score documents", w2vgui.score, word, query=word)
    flags = "--targets", *pairs[:2], "--attributes", *pairs[2:]
    yield finding("Association test", w2vgui.association, *flags, targets=pairs[:2], attributes=pairs[2:])


def experiments(b: Bench) -> Iterator[Feature]:
    if b.size > HUGE_BYTES:
        return
    workspace, grid, choices = b.workspace, {"window": [2, 5]}, STANDARD | b.brief
    if b.size <= LARGE_BYTES:  # each of its runs is a whole blend
        yield Feature(
            f"Stability, {RUNS} runs",
            lambda: w2vgui.stability(b.model, RUNS),
            ["stability", b.project, "--word", b.words[0], "--runs", RUNS],
            lambda: workspace.part(StabilityCheck).start(RUNS),
        )
    yield open_tab(b, "Runs")
    workspace.set_choices(choices)
    del choices["window"]
    yield Feature(
        "Sweep, 2 standard runs",
        lambda: w2vgui.sweep(b.corpus, grid, **choices),
        ["sweep", b.texts, "--set", "window=2,5", *flags_for(choices)],
        lambda: workspace.part(Runs).sweep(grid),
    )


def files(b: Bench) -> Iterator[Feature]:
    workspace, model, jobs = b.workspace, b.model, b.workspace.jobs
    saved, vectors, theirs = (b.folder / name for name in ("saved.w2v", "vectors.txt", "gensim"))
    yield Feature("Back to the map", None, (), lambda: b.window.tabs.go_to("Map"), is_needed=True)
    python, window = lambda: model.save(b.folder / "copy.w2v"), lambda: workspace.saving.save(saved)
    yield Feature("Save the project", python, (), window, is_needed=True)
    python, window = lambda: w2vgui.load(saved), lambda: workspace.open([saved])
    yield Feature("Open the project", python, (), window, lambda: not jobs.running("opening"))
    yield Feature(
        "Export vectors as text",
        lambda: model.export(vectors),
        ["export", b.project, vectors],
        lambda: workspace.saving.export_vectors(vectors, "word2vec-text"),
        peer=b.if_small(clock(for_gensim(model.embedding).save_word2vec_format, str(theirs))),
    )
    yield Feature(
        "Open those vectors",
        lambda: w2vgui.load(vectors),
        ["query", vectors, b.words[0]],
        lambda: workspace.open([vectors]),
        lambda: not jobs.running("opening"),
        b.if_small(clock(KeyedVectors.load_word2vec_format, str(vectors))),
    )
    unit = model.embedding.units_of(model.words[:DEFAULT_WORDS])
    yield Feature(
        "Map",
        lambda: w2vgui.save_map(model, b.folder / "map.png"),
        ["map", b.project, "-o", b.folder / "map.png"],
        lambda: workspace.opening.adopt(model.snapshot, b.corpus, ""),
        peer=b.if_small(clock(TSNE(perplexity=min(30, len(unit) / 4)).fit_transform, unit)),
        peer_name="t-SNE",
    )


def open_tab(b: Bench, title: str) -> Feature:
    tabs = b.window.tabs
    index = [tabs.tabText(each) for each in range(tabs.count())].index(title)
    return Feature(f"Open the {title} tab", None, (), lambda: tabs.setCurrentIndex(index), is_needed=True)


def clock(work: Callable, *args: object) -> Callable[[], float]:
    return lambda: timed(work, *args)[0]
