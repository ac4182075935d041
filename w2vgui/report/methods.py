"""How a model was made: a paper's methods paragraph, tables of facts, and the command that repeats it."""

import os
import shlex
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath, PurePosixPath, PureWindowsPath
from typing import TYPE_CHECKING, Any

from w2vgui import __version__
from w2vgui.analysis.stability import Stability
from w2vgui.core.conditions import Condition, in_words
from w2vgui.core.fields import describe
from w2vgui.core.read_settings import AUTO, SPACES, ReadSettings
from w2vgui.core.train_settings import TrainSettings
from w2vgui.core.wording import in_a_series, listed, number_of
from w2vgui.project.project import CorpusLink, Project
from w2vgui.project.versions import trained_with
from w2vgui.report.curves import loss_tracks
from w2vgui.training.sampling import NOISE_POWER
from w2vgui.training.snapshot import Snapshot
from w2vgui.vectors.ranking import CAUTION, is_careful
from w2vgui.vectors.subwords import LONGEST, SHORTEST

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

_MODELS = {"skipgram": "skip-gram", "cbow": "continuous bag-of-words (CBOW)"}

Facts = dict[str, str]

STAND_IN = "TEXT.txt"  # for a corpus that came from no file
WORD2VEC = (
    "Mikolov, T., Sutskever, I., Chen, K., Corrado, G. and Dean, J. (2013). Distributed representations of "
    "words and phrases and their compositionality. Advances in Neural Information Processing Systems 26."
)


def methods_paragraph(project: Project, stability: Stability | None, rank: str = "careful") -> str:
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
    if is_careful(embedding.vocabulary, rank):
        factor = "" if CAUTION == 1 else f"{CAUTION:g}"
        sentences.append(
            f"Answers are ordered by cos − {factor}(1 − cos²)/√n, where n is the answer's count, "
            "and shown with their plain cosines."
        )
    if stability:
        halves = stability.replicates
        sentences.append(
            f"To check stability we trained {stability.runs} more models with fresh seeds, each on a random "
            f"half of the {halves.resampled}. {len(halves.twins)} halves were trained twice, to measure the "
            "variance due to seeds, which was taken out. We give the share of the models in which an answer "
            "stayed on the list, and a 90% interval, which is its score ± 1.645 "
            "standard deviations of the models' scores."
        )
    return " ".join(sentences)


def _training(snapshot: Snapshot, link: CorpusLink | None) -> list[str]:
    settings, status = snapshot.settings, snapshot.status
    text = f"{link.name} ({link.words:,} words)" if link else "a text"
    program = f"w2vgui {trained_with(snapshot).get('w2vgui', '')}".strip()
    start = ", starting from an earlier model" if status.continued else ""
    runs = [settings.of_run(number) for number in range(max(status.joined, 1))]
    model, each = f"{_MODELS[settings.model]} word2vec model", "Each run" if len(runs) > 1 else "Training"
    windows = _of_each([run.window for run in runs], "word")
    sentences = [
        f"We trained {number_of(len(runs), model) if len(runs) > 1 else f'a {model}'} with {runs[0].dim} "
        f"dimensions on {text}, using {program}{start}.",
        *(_preparation(link.settings) if link else ()),
        f"A minimum count of {settings.min_count:,} left {len(snapshot.vocabulary):,} words with vectors.",
        f"The context was {'a random width of up to ' if settings.shrink_window else ''}"
        f"{windows} on each side, and never crossed the end of a passage.",
        _noise(settings),
        f"Frequent words were subsampled with a threshold of {settings.sample:g}."
        if settings.sample
        else "Frequent words were not subsampled.",
        f"{each} lasted {number_of(settings.epochs, 'epoch')} on {number_of(runs[0].threads, 'thread')} "
        f"with {'seeds' if len(runs) > 1 else 'seed'} {in_a_series([run.seed for run in runs], len(runs))}, "
        f"at a learning rate that fell linearly from {settings.lr:g}.",
    ]
    if settings.decay:
        sentences.append(
            f"Weight decay multiplied a word's two vectors by exp(−{settings.decay:g} × rate × √p) over each "
            "epoch, where p is the expected number of its pairs."
        )
    if not status.joined:
        sentences.append(f"It was stopped early, after {status.first_run_share:.0%} of that.")
    if status.held_out_words:
        of_first = " of the first run" if len(runs) > 1 else ""
        sentences.append(f"We held {status.held_out_words:,} words out{of_first} to measure overfitting.")
    if settings.subwords:
        sentences.append(f"Each word was also represented by its runs of {SHORTEST} to {LONGEST} characters.")
    return sentences + _blending(settings, len(runs))


def _preparation(read: ReadSettings) -> list[str]:
    """Every choice that decided which words were counted."""
    language = "" if read.stop_words == AUTO else f" ({read.stop_words})"
    dropped = {
        "punctuation": read.split != SPACES,
        "numbers": read.drop_numbers,
        f"stop words{language}": read.stop_words,
        f"the words {listed([f'“{word}”' for word in read.drop_word], 30)}": read.drop_word,
        "duplicate documents": read.drop_duplicates,
        "lines that many documents share": read.drop_repeated_lines,
    }
    removed = [name for name, is_dropped in dropped.items() if is_dropped]
    where = in_words(map(Condition.parse, read.where))
    sentences = {
        f"Only the documents with {where} were read.": where,
        f"Letter case was {'kept' if read.keep_case else 'ignored'}.": True,
        f"We removed {in_a_series(removed)}.": removed,
        "Addresses, links and long numbers were replaced by placeholders.": read.placeholders,
        "Each word was counted as its lemma, from the text's annotation or else from simplemma.": read.lemmas,
        f"We merged {number_of(len(read.merge), 'variant spelling')}.": read.merge,
        f"Neighbouring words were joined as phrases if they occurred together {read.phrase_min_count} times "
        f"with a normalised pointwise mutual information of {read.phrase_threshold:g} or more.": read.phrases,
    }
    return [sentence for sentence, holds in sentences.items() if holds]


def _blending(settings: TrainSettings, runs: int) -> list[str]:
    sentences = []
    if runs < settings.blend:
        sentences.append(f"A blend of {settings.blend} runs was planned, and stopped early.")
    if runs > 1:
        sentences.append(
            f"We blended the {runs} models one at a time with equal weights, by concatenating their input "
            f"vectors and keeping the {settings.dim} leading dimensions of a singular value decomposition."
        )
        if settings.whiten:
            sentences.append(f"The singular values were raised to the power {1 - settings.whiten:g}.")
        sentences.append("Output vectors were mapped so that dot products approximate the models' mean.")
    elif (padding := settings.dim - settings.of_run(0).dim) > 0:
        sentences.append(f"The vectors end in {number_of(padding, 'zero')}.")
    return sentences


def _of_each(values: list[int], unit: str) -> str:
    return (
        number_of(values[0], unit)
        if len(set(values)) == 1
        else f"{in_a_series(values, len(values))} {unit}s respectively"
    )


def _noise(settings: TrainSettings) -> str:
    drawn = (
        "uniformly"
        if settings.noise == "uniform"
        else f"in proportion to their count to the power {NOISE_POWER}"
    )
    averaged = ", whose terms in the loss were averaged" if settings.average_noise else ""
    noise = number_of(settings.negative, "noise word")
    return f"Each true pair was contrasted with {noise} drawn {drawn}{averaged} (after Mikolov et al. 2013)."


def _final_vectors(settings: TrainSettings) -> str:
    outputs = f" plus {settings.output_share:g} times its output vector" if settings.output_share else ""
    centred = ", centred on the mean of all words" if settings.centre else ""
    return f"A word's final vector is its input vector{outputs}{centred}."


def fact_tables(project: Project, corpus: "Corpus | None") -> dict[str, Facts]:
    link, snapshot = project.corpus, project.snapshot
    tables = {
        "Corpus": _corpus(project, corpus),
        "Model": _model(project),
        "Training settings": _settings(snapshot.settings) if snapshot else {},
        "Reading settings": _settings(_reading(link)) if link else {},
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
    return facts | (_training_facts(project.snapshot) if project.snapshot else {})


def _training_facts(snapshot: Snapshot) -> Facts:
    status = snapshot.status
    return {
        "Training time": f"{status.seconds:.2f} s"
        + ("" if status.finished else f", stopped at {status.share:.0%}"),
        "Words held out": f"{status.held_out_words:,}",
        **{f"Last {track.name}": f"{track.values[-1]:.3f}" for track in loss_tracks(snapshot.curve)},
    }


def _reading(link: CorpusLink) -> ReadSettings:
    """The table about the files is named without its folders, as the files are."""
    return replace(link.settings, metadata=PureWindowsPath(link.settings.metadata).name)


def _settings(settings: Any) -> Facts:
    values = {
        setting.label: getattr(settings, name) for name, setting in describe(settings.__class__).items()
    }
    return {label: _shown(value) for label, value in values.items() if value not in ("", ())}


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, tuple) else str(value)


def repeat_command(snapshot: Snapshot, link: CorpusLink | None, *, windows: bool = os.name == "nt") -> str:
    """For a POSIX shell, or for PowerShell on Windows. It names every setting that depends on the corpus."""
    reading = _flags(_reading(link), changed_only=True) if link else ()
    words = [*(_files(link) or [STAND_IN]), *reading, *_flags(snapshot.settings), "-o", "repeat.w2v"]
    return " ".join(["w2vgui train", *map(_for_powershell if windows else shlex.quote, words)])


def how_it_repeats(snapshot: Snapshot, link: CorpusLink | None) -> str:
    status = snapshot.status
    if status.continued:
        return (
            "This command does not repeat the run exactly: the model was trained further from an earlier "
            "one. Add --from with that model's file to start where this run did."
        )
    if not status.finished:
        return (
            f"This command does not repeat the run exactly: the run was stopped at {status.share:.0%}, "
            "and the command trains to the end."
        )
    if not _files(link):
        return (
            "This command can't be said to repeat the run exactly, because the text came from no file. "
            f"Save the text and put its name in place of {STAND_IN}."
        )
    folders = _stand_in_folders(link)
    place = (
        f"The corpus lay in {len(folders):,} folders, which it calls folder1, folder2 and so on: copy or "
        "rename them so, side by side, and run it in the folder that holds them."
        if folders
        else "Run it in a folder that holds everything that it names."
    )
    return (
        "This command repeats the run exactly, given the same text, the same versions and the same kind of "
        f"processor. {place}"
    )


def _files(link: CorpusLink | None) -> list[str]:
    """Without any folder above them, whose name may be the user's or a client's."""
    folders = _stand_in_folders(link)
    names = [f"{folders[path.parent]}/{path.name}" if folders else path.name for path in _paths(link)]
    return [f"./{name}" if name.startswith("-") else name for name in names]


def _stand_in_folders(link: CorpusLink | None) -> dict[PurePath, str]:
    """None, unless two sources have the same name and so can't be put in one folder."""
    paths = _paths(link)
    if len({path.name.casefold() for path in paths}) == len(paths):
        return {}
    parents = dict.fromkeys(path.parent for path in paths)
    return {parent: f"folder{number}" for number, parent in enumerate(parents, 1)}


def _paths(link: CorpusLink | None) -> list[PurePath]:
    return [
        PureWindowsPath(source) if PureWindowsPath(source).drive else PurePosixPath(source)
        for source in (link.sources if link else ())
    ]


def _flags(settings: Any, *, changed_only: bool = False) -> Iterator[str]:
    for name, setting in describe(settings.__class__).items():
        value = getattr(settings, name)
        if changed_only and value == setting.default:
            continue
        if setting.kind is bool:
            yield setting.flag if value else f"--no-{setting.flag[2:]}"
            continue
        for text in value if setting.kind is tuple else [str(value)]:
            # Apart from its flag, a value that starts with a dash would be read as another flag.
            yield from [f"{setting.flag}={text}"] if text.startswith("-") else [setting.flag, text]


def _for_powershell(word: str) -> str:
    if word and word.isascii() and all(letter.isalnum() or letter in "-_.:\\/" for letter in word):
        return word
    # PowerShell takes curly quotes for straight ones.
    return "'" + "".join(2 * letter if letter in "'‘’‚‛" else letter for letter in word) + "'"
