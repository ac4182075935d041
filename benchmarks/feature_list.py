"""How each feature is reached from Python, by command, in the window and with its peer. See features.py."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from common import flags_for, timed
from evaluation import gensims
from gensim.models import KeyedVectors
from gensim.test.utils import datapath
from reading import gensim_reading
from sklearn.manifold import TSNE
from training import STANDARD, with_gensim, write_words
from vectors import for_gensim

import w2vgui
from w2vgui.maps.layout.methods import DEFAULT_WORDS
from w2vgui.workspace.evidence import Evidence
from w2vgui.workspace.experiments.runs import Runs
from w2vgui.workspace.experiments.stability import StabilityCheck
from w2vgui.workspace.files.reporting import start_report
from w2vgui.workspace.findings import Findings
from w2vgui.workspace.training.evaluation import Evaluation

LARGE_BYTES = 5_000_000
RUNS = 4
ANALOGIES = datapath("questions-words.txt")


@dataclass(frozen=True)
class Feature:
    name: str
    python: Callable[[], object]
    command: Sequence[object] = ()
    window: Callable[[], object] | None = None
    until: Callable[[], object] | None = None  # by default, until the status bar shows no job
    peer: Callable[[], float] | None = None  # gives its seconds
    peer_name: str = "gensim"


class Bench:
    """What each feature leaves for the next."""

    def __init__(self, text: Path, folder: Path, workspace) -> None:
        self.text, self.folder, self.workspace = text, folder, workspace
        self.project = folder / "model.w2v"
        self.choices = STANDARD | {"epochs": 1} if text.stat().st_size > LARGE_BYTES else {}

    def read(self) -> None:
        self.corpus = w2vgui.read_corpus(self.text)

    def train(self) -> None:
        self.model = w2vgui.train(self.corpus, **self.choices)
        self.word, self.other = self.model.words[min(100, len(self.model) // 10) :][:2]
        self.keyed = for_gensim(self.model.embedding)

    def train_gensim(self) -> float:
        write_words(self.corpus.tokens, words := self.folder / "words.txt")
        settings = self.model.snapshot.settings
        return with_gensim(words, **{name: getattr(settings, name) for name in (*STANDARD, "epochs")})[0]


def features(bench: Bench, with_experiments: bool) -> Iterator[Feature]:
    """Each must be run before the next is asked for."""
    yield from training(bench)
    yield from questions(bench)
    if with_experiments:
        yield from experiments(bench)
    yield from files(bench)


def training(b: Bench) -> Iterator[Feature]:
    workspace = b.workspace
    yield Feature(
        "Read the text",
        b.read,
        ["vocab", b.text],
        lambda: workspace.open([b.text]),
        peer=clock(gensim_reading, b.text),
    )
    workspace.set_choices(b.choices)
    yield Feature(
        "Train",
        b.train,
        ["train", b.text, "-o", b.project, *flags_for(b.choices)],
        workspace.training.start,
        lambda: workspace.training.is_idle,
        b.train_gensim,
    )


def questions(b: Bench) -> Iterator[Feature]:
    workspace, model, word, other = b.workspace, b.model, b.word, b.other
    evidence, evaluation, report = (
        workspace.part(Evidence),
        workspace.part(Evaluation),
        b.folder / "report.html",
    )
    b.keyed.fill_norms()
    model.embedding.prepare()
    yield Feature(
        "Neighbours",
        lambda: model.neighbours(other),
        ["query", b.project, other],
        lambda: workspace.selection.select_word(other),
        lambda: workspace.selection.answer,
        clock(b.keyed.most_similar, other),
    )
    yield Feature(
        "Passages",
        lambda: w2vgui.passages(model, word, 30),
        ["passages", b.project, word, "-n", 30],
        lambda: workspace.selection.select_word(word),
        lambda: evidence.request.word == word,
    )
    yield Feature(
        "Why similar",
        lambda: w2vgui.why(model, word, other, 15),
        ["why", b.project, word, other, "-n", 15],
        lambda: evidence.show("why"),
        lambda: evidence.request.view == "why",
    )
    workspace.selection.clear()
    evaluation.add_files([Path(ANALOGIES)])
    yield Feature(
        "Evaluate analogies",
        lambda: w2vgui.evaluate(model, ANALOGIES),
        ["evaluate", b.project, ANALOGIES],
        evaluation.refresh,
        lambda: evaluation.scores or evaluation.refresh(),
        clock(gensims, b.keyed, ANALOGIES),
    )
    yield Feature(
        "Report",
        lambda: w2vgui.save_report(model, report, word, runs=0),
        ["report", b.project, "-o", report, "-q", word, "--runs", 0],
        lambda: start_report(workspace, report, [word]),
    )


def experiments(b: Bench) -> Iterator[Feature]:
    workspace, flags, grid = b.workspace, flags_for(b.choices), {"window": [2, 5]}
    yield Feature(
        f"Stability, {RUNS} runs",
        lambda: w2vgui.stability(b.model, RUNS),
        ["stability", b.project, "--word", b.word, "--runs", RUNS],
        lambda: workspace.part(StabilityCheck).start(RUNS),
    )
    yield Feature(
        "Compare with itself",
        lambda: w2vgui.compare(b.corpus, b.corpus, **b.choices),
        ["compare", b.text, b.text, *flags],
        lambda: workspace.part(Findings).compare_with([b.text]),
    )
    yield Feature(
        "Sweep, 2 runs",
        lambda: w2vgui.sweep(b.corpus, grid, benchmarks=[ANALOGIES], **b.choices),
        ["sweep", b.text, "--set", "window=2,5", "--benchmark", ANALOGIES, *flags],
        lambda: workspace.part(Runs).sweep(grid),
    )


def files(b: Bench) -> Iterator[Feature]:
    workspace, model = b.workspace, b.model
    saved, vectors, theirs = (b.folder / name for name in ("saved.w2v", "vectors.txt", "gensim"))
    yield Feature("Save the project", lambda: model.save(saved), window=lambda: workspace.saving.save(saved))
    yield Feature(
        "Export vectors as text",
        lambda: model.export(vectors),
        ["export", b.project, vectors],
        lambda: workspace.saving.export_vectors(vectors, "word2vec-text"),
        peer=clock(b.keyed.save_word2vec_format, str(theirs)),
    )
    yield Feature(
        "Open the project",
        lambda: w2vgui.load(b.project),
        window=lambda: workspace.open([saved]),
        until=lambda: not workspace.jobs.running("opening"),
    )
    yield Feature(
        "Open those vectors",
        lambda: w2vgui.load(vectors),
        ["query", vectors, b.word],
        lambda: workspace.open([vectors]),
        peer=clock(KeyedVectors.load_word2vec_format, str(vectors)),
    )
    unit = model.embedding.units_of(model.words[:DEFAULT_WORDS])
    yield Feature(
        f"Map {len(unit):,} words",
        lambda: w2vgui.map_points(model),
        ["map", b.project, "-o", b.folder / "map.csv"],
        lambda: workspace.opening.adopt(model.snapshot, b.corpus, ""),
        lambda: workspace.jobs.idle,
        clock(TSNE(perplexity=min(30, len(unit) / 4)).fit_transform, unit),
        "t-SNE",
    )


def clock(work: Callable, *args: object) -> Callable[[], float]:
    return lambda: timed(work, *args)[0]
