"""Past states of a training, each with only some of the words."""

from dataclasses import dataclass, field

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.lookup import UnknownWord

_LARGEST_HALF = float(np.finfo(np.float16).max)


@dataclass(frozen=True, eq=False)
class Moment:
    step: int
    epoch: float
    ids: Ints  # ascending, so the most frequent words keep their ids
    # Rows of the vectors that were shown live, which were centred over all words, not over these.
    vectors: Floats

    @classmethod
    def of(cls, step: int, epoch: float, embedding: Embedding, ids: Ints) -> "Moment":
        return cls(step, epoch, ids.astype(np.int32), _halved(embedding, ids))

    @property
    def size(self) -> int:
        return self.ids.nbytes + self.vectors.nbytes

    def including(self, embedding: Embedding, ids: Ints) -> "Moment":
        """With these words too, from the whole embedding of the same step."""
        new = np.setdiff1d(ids, self.ids)
        if not len(new):
            return self
        places = np.searchsorted(self.ids, new)
        vectors = np.insert(self.vectors, places, _halved(embedding, new), axis=0)
        return Moment(self.step, self.epoch, np.insert(self.ids, places, new), vectors)

    def embedding(self, present: Embedding) -> Embedding:
        """`present` is a whole embedding of the same training; it supplies the spellings and counts."""
        whole = present.vocabulary
        if len(self.ids) == len(whole):
            return PastEmbedding(whole, self.vectors.astype(np.float32), present.left_out, present=present)
        kept = Vocabulary([whole.words[i] for i in self.ids.tolist()], whole.counts[self.ids], whole.forms)
        caveat = (
            f"The timeline holds only {len(kept):,} of the {len(whole):,} words at this moment; "
            "answers and ranks are among those."
        )
        # As `left_out`, the whole vocabulary stops a word such as e-mail from being read as a subtraction.
        return PastEmbedding(kept, self.vectors.astype(np.float32), whole, caveat=caveat, present=present)


@dataclass(frozen=True, eq=False)
class PastEmbedding(Embedding):
    """Tells a word that the timeline didn't keep from one that the model never had."""

    present: Embedding = field(kw_only=True)

    def id_of(self, word: str) -> int:
        spelling = self.present.resolve(word)[0]
        if spelling not in self.vocabulary:
            raise UnknownWord(
                word,
                f"The timeline didn't keep “{spelling}” at this moment: it holds only the drawn words and "
                "the probes. Go to the end of the timeline, or pin the word and train again.",
            )
        return self.vocabulary.index[spelling]


def _halved(embedding: Embedding, ids: Ints) -> Floats:
    rows = embedding.vectors[ids]
    return np.clip(rows, -_LARGEST_HALF, _LARGEST_HALF, out=rows).astype(np.float16)
