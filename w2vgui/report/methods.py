"""How a model was made, in the words of a paper's methods section."""

from w2vgui import __version__
from w2vgui.core.train_settings import TrainSettings
from w2vgui.core.wording import number_of
from w2vgui.experiments.stability import TOP, Stability
from w2vgui.project.project import CorpusLink, Project
from w2vgui.project.versions import trained_with
from w2vgui.training.sampling import NOISE_POWER
from w2vgui.training.snapshot import Snapshot
from w2vgui.vectors.subwords import LONGEST, SHORTEST

_MODELS = {"skipgram": "skip-gram", "cbow": "continuous bag-of-words (CBOW)"}


def methods_paragraph(project: Project, stability: Stability | None) -> str:
    embedding, snapshot = project.embedding, project.snapshot
    if snapshot is None:
        sentences = [
            f"We explored {len(embedding):,} imported word vectors of {embedding.dim} dimensions "
            f"with w2vgui {__version__}. Their file does not record how they were trained."
        ]
    else:
        sentences = [*_training(snapshot, project.corpus), _final_vectors(snapshot.settings)]
    sentences.append(
        "Similarity is the cosine between vectors; a query's own words are left out of its answers."
    )
    if stability:
        sentences.append(
            f"To check stability we trained {stability.runs} more models, each with a fresh seed, on "
            f"{stability.resampled} drawn with replacement. We give the share of them in which an answer "
            f"stayed in the top {TOP}, and the middle 90% of its scores."
        )
    return " ".join(sentences)


def _training(snapshot: Snapshot, link: CorpusLink | None) -> list[str]:
    settings, status = snapshot.settings, snapshot.status
    text = f"{link.name} ({link.words:,} words)" if link else "a text"
    program = f"w2vgui {trained_with(snapshot).get('w2vgui', '')}".strip()
    start = ", starting from an earlier model" if status.continued else ""
    sentences = [
        f"We trained a {_MODELS[settings.model]} word2vec model with {settings.dim} dimensions on {text}, "
        f"using {program}{start}.",
        f"A minimum count of {settings.min_count:,} left {len(snapshot.vocabulary):,} words with vectors.",
        f"The context was {'a random width of up to ' if settings.shrink_window else ''}"
        f"{number_of(settings.window, 'word')} on each side, and never crossed the end of a passage.",
        _noise(settings),
        f"Frequent words were subsampled with a threshold of {settings.sample:g}."
        if settings.sample
        else "Frequent words were not subsampled.",
        f"Training ran for {number_of(settings.epochs, 'epoch')} on {number_of(settings.threads, 'thread')} "
        f"with seed {settings.seed}, at a learning rate that fell linearly from {settings.lr:g}.",
    ]
    if not status.finished:
        sentences.append(f"It was stopped early, after {status.share:.0%} of that.")
    if status.held_out_words:
        sentences.append(f"We held out {status.held_out_words:,} words to measure overfitting.")
    if settings.subwords:
        sentences.append(f"Each word was also represented by its runs of {SHORTEST} to {LONGEST} characters.")
    return sentences


def _noise(settings: TrainSettings) -> str:
    drawn = (
        "uniformly"
        if settings.noise == "uniform"
        else f"in proportion to their count to the power {NOISE_POWER}"
    )
    averaged = ", whose terms in the loss were averaged" if settings.average_noise else ""
    noise = number_of(settings.negative, "noise word")
    return f"Each true pair was contrasted with {noise} drawn {drawn}{averaged}."


def _final_vectors(settings: TrainSettings) -> str:
    outputs = f" plus {settings.output_share:g} times its output vector" if settings.output_share else ""
    centred = ", centred on the mean of all words" if settings.centre else ""
    return f"A word's final vector is its input vector{outputs}{centred}."
