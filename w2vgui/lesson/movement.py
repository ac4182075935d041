"""Chapter 10: an analogy as a parallelogram."""

from dataclasses import dataclass

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.core.errors import W2VError
from w2vgui.core.fields import Settings, setting
from w2vgui.lesson.geometry import Comparison, plane_through
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.parser import quoted


@dataclass(frozen=True)
class MovementExample(Settings):
    a: str = setting("As", "Where the movement starts.", default="man")
    b: str = setting("is to", "Where it ends.", default="king")
    c: str = setting("so", "Where the same movement starts again.", default="woman")


@dataclass(frozen=True, eq=False)
class Parallelogram:
    """Drawn in the plane of a, b and c, with a at the origin. The answer is projected onto that plane."""

    words: list[str]  # a, b, c and the answer
    points: Floats
    hits: list[tuple[str, float]]
    off_plane: float  # how far the answer is from the plane
    agreement: float  # the cosine between the two movements, in all dimensions

    @property
    def corner(self) -> Floats:
        """Where b − a + c lands."""
        return self.points[1] + self.points[2]

    @property
    def query(self) -> str:
        a, b, c = map(quoted, self.words[:3])
        return f"{b} - {a} + {c}"


def parallelogram(
    embedding: Embedding, example: MovementExample, n: int = 5, latest: Embedding | None = None
) -> Parallelogram:
    """The fourth word is the answer of the `latest` vectors, so that it stays the same as one looks back."""
    given = [example.a.strip(), example.b.strip(), example.c.strip()]
    ids = [embedding.id_of(word) for word in given] if all(given) else []
    if len(set(ids)) < 3:
        raise W2VError("Type three different words.")
    words = [embedding.vocabulary.words[i] for i in ids]
    hits = embedding.analogy(words[0], words[1], words[2], n, "cosine")
    words.append((latest or embedding).analogy(words[0], words[1], words[2], 1, "cosine")[0][0])
    units = embedding.units_of(words)
    moves = units - units[0]
    plane = plane_through(moves[1], moves[2])
    points = moves @ plane
    off_plane = float(np.linalg.norm(moves[3] - plane @ points[3]))
    agreement = Comparison(moves[1], moves[3] - moves[2]).cosine
    return Parallelogram(words, points, hits, off_plane, agreement)
