import csv
import gzip
from contextlib import suppress

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from w2vgui.core.errors import Cancelled, W2VError
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.formats.reading import read_vectors
from w2vgui.formats.writing import FORMATS, format_for, write_vectors
from w2vgui.project.opening import kind_of
from w2vgui.vectors.embedding import Embedding

WORDS = ["new york", "new_york", "a\tb", "=1+1", 'say,"hi"', "猫", "two\nlines"]
FIELDS = ["new_york_", "new_york", "a_b", "=1+1", 'say,"hi"', "猫", "two_lines"]
VECTORS = np.random.default_rng(0).normal(size=(7, 5)).astype(np.float32)
AWKWARD = Embedding(Vocabulary(WORDS, np.arange(7, 0, -1)), VECTORS)
READABLE = ["word2vec-text", "word2vec-binary", "glove", "npz"]


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("vectors") / "scratch"


@pytest.mark.parametrize("packing", ["", ".gz", ".bz2", ".xz"])
@pytest.mark.parametrize(
    ("format", "options"),
    [("word2vec-text", {}), ("word2vec-binary", {"binary": True}), ("glove", {"no_header": True})],
)
def test_gensim_reads_back_every_row_exactly(tmp_path, format, options, packing):
    (path,) = write_vectors(AWKWARD, tmp_path / f"out{packing}", format)
    theirs = KeyedVectors.load_word2vec_format(str(path), **options)
    assert theirs.index_to_key == FIELDS
    assert np.array_equal(theirs.vectors, VECTORS)


def test_a_spreadsheet_shows_words_as_text(tmp_path):
    (path,) = write_vectors(AWKWARD, tmp_path / "out.csv")
    with path.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert header == ["word", "d1", "d2", "d3", "d4", "d5"]
    assert [row[0] for row in rows] == [word.replace("=", "'=") for word in WORDS]
    assert np.array_equal(np.array([row[1:] for row in rows], np.float32), VECTORS)


def test_projector_metadata_has_a_header_only_with_several_columns(tmp_path):
    vectors, labels = write_vectors(AWKWARD, tmp_path / "out.tsv")
    assert np.array_equal(np.loadtxt(vectors, np.float32, delimiter="\t"), VECTORS)
    assert labels.read_bytes().startswith(b"word\tcount\nnew_york_\t7\n")
    write_vectors(Embedding(Vocabulary(WORDS, np.zeros(7, int)), VECTORS), vectors)
    assert labels.read_bytes() == "".join(f"{word}\n" for word in FIELDS).encode()
    assert b"\r" not in vectors.read_bytes()


def test_npz_opens_in_numpy_without_pickle(tmp_path):
    (path,) = write_vectors(AWKWARD, tmp_path / "out.npz")
    with np.load(path, allow_pickle=False) as file:
        assert file["words"].tolist() == WORDS
        assert np.array_equal(file["vectors"], VECTORS)
    assert read_vectors(path).vocabulary.count("猫") == 2


def test_the_name_suggests_the_format():
    names = ["a.vec", "a.BIN.gz", "a"]
    assert list(map(format_for, names)) == ["word2vec-text", "word2vec-binary", "word2vec-text"]


@pytest.mark.parametrize("format", [name for name in FORMATS if name != "npz"])
def test_a_cancelled_export_leaves_the_old_file_and_no_other(tmp_path, format):
    def cancel(stage, share):
        raise Cancelled

    (tmp_path / "out").write_text("old")
    with pytest.raises(Cancelled):
        write_vectors(AWKWARD, tmp_path / "out", format, cancel)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_the_projectors_second_file_overwrites_no_input(tmp_path):
    source = tmp_path / "out_metadata.tsv"
    source.write_text("corpus")
    with pytest.raises(W2VError, match="inputs"):
        write_vectors(AWKWARD, tmp_path / "out.tsv", inputs=[source])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["corpus"]


@st.composite
def embeddings(draw, least_dim):
    letters = st.characters(codec="utf-8", exclude_categories=["Cc"], exclude_characters=" \ufeff")
    words = draw(st.lists(st.text(letters, min_size=1), min_size=1, max_size=6, unique=True))
    shape = (len(words), draw(st.integers(least_dim, 9)))
    vectors = draw(arrays(np.float32, shape, elements=st.floats(-(2.0**40), 2.0**40, width=32)))
    return Embedding(Vocabulary(words, np.zeros(len(words), int)), vectors)


@pytest.mark.parametrize("format", READABLE)
@settings(max_examples=100)
@given(data=st.data())
def test_what_is_written_reads_back_the_same(scratch, format, data):
    embedding = data.draw(embeddings(least_dim=2 if format == "glove" else 1))
    write_vectors(embedding, scratch, format)
    again = read_vectors(scratch)
    assert again.vocabulary.words == embedding.vocabulary.words
    assert np.array_equal(again.vectors, embedding.vectors)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("format", READABLE)
def test_a_mangled_file_gives_sound_vectors_or_a_message(scratch, format, pack):
    write_vectors(AWKWARD, scratch, format)
    whole, rng = pack(scratch.read_bytes()), np.random.default_rng(1)
    for _ in range(200):
        start = rng.integers(len(whole))
        patch = rng.choice([b"", b" ", b"\n", b"\t", b"9", b"e99", b"\xff", rng.bytes(3)])
        scratch.write_bytes(whole[:start] + patch + whole[start + rng.choice([0, len(patch), 5, 9999]) :])
        kind_of(scratch)
        with suppress(W2VError):
            embedding = read_vectors(scratch)
            assert len(embedding.vectors) == len(set(embedding.vocabulary.words))
            assert np.isfinite(embedding.unit).all()
