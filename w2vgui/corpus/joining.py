"""Several corpora as one, so that they can share a model."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from w2vgui.core.arrays import Ints
from w2vgui.core.errors import W2VError
from w2vgui.core.word_forms import WordForms
from w2vgui.corpus.corpus import Corpus
from w2vgui.corpus.documents import Catalogue
from w2vgui.corpus.store import TextStore
from w2vgui.corpus.tokens import Lexicon, counted

_WORD_SETTINGS = (
    "keep_case",
    "drop_numbers",
    "placeholders",
    "stop_words",
    "drop_word",
    "merge",
    "split",
    "lemmas",
)


def joined(parts: Sequence[Corpus]) -> Corpus:
    """Their documents in order. They must have been read into words in the same way."""
    for name in _WORD_SETTINGS:
        if len({getattr(part.settings, name) for part in parts}) > 1:
            raise W2VError(f"These corpora were read with different {name}. Read them in the same way.")
    lexicon, store, offsets = Lexicon(), TextStore(), {}
    for source in dict.fromkeys(part.store for part in parts):
        offsets[source] = store.size
        for _, block in source.blocks():
            store.append(block)
    ids = [
        np.array([lexicon[word] for word in part.vocabulary.words], np.int32)[part.tokens.ids]
        for part in parts
    ]
    titles = dict.fromkeys(title for part in parts for title in part.columns)
    columns = {
        title: [
            cell for part in parts for cell in part.catalogue.columns.get(title, [""] * part.document_count)
        ]
        for title in titles
    }
    forms = reduce(WordForms.followed_by, (part.vocabulary.forms for part in parts))
    tokens = counted(
        list(lexicon), np.concatenate(ids), _chained([part.tokens.passage_starts for part in parts]), forms
    )
    return Corpus(
        name=" and ".join(part.name for part in parts),
        sources=(),
        settings=parts[0].settings,
        tokens=tokens,
        document_starts=_chained([part.document_starts for part in parts]),
        catalogue=Catalogue([name for part in parts for name in part.catalogue.names], columns),
        store=store,
        places=np.concatenate([part.places + offsets[part.store] for part in parts]),
        tokenisers={
            offsets[part.store] + start: each for part in parts for start, each in part.tokenisers.items()
        },
        language=parts[0].language,
        fingerprint=tokens.fingerprint,
        files=[file for part in parts for file in part.files],
    )


def _chained(starts: list[Ints]) -> Ints:
    return np.cumsum(np.concatenate([[0], *map(np.diff, starts)]))
