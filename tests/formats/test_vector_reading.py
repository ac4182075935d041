import bz2
import gzip
import io
import lzma
import pickle
import struct
import zipfile

import numpy as np
import pytest
from gensim.test.utils import datapath

from w2vgui.core.errors import Cancelled, W2VError
from w2vgui.formats import streams
from w2vgui.formats.reading import read_vectors
from w2vgui.project.opening import kind_of

WORDS = ["the", "café", "1990"]
VECTORS = [[0.5, -1.25, 3.0], [2.0, 0.0, -0.125], [1.0, 1.0, 0.0625]]
GLOVE = "the 0.5 -1.25 3\ncafé 2.0 0 -1.25e-1\n1990 +1 1. .0625\n"
TEXT = "3 3\n" + GLOVE


def binary(end=b"\n", words=None):
    words = words or [word.encode() for word in WORDS]
    rows = (
        word + b" " + struct.pack("<3f", *vector) + end for word, vector in zip(words, VECTORS, strict=True)
    )
    return b"3 3\n" + b"".join(rows)


def zipped(**members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def npz(**arrays):
    file = io.BytesIO()
    np.savez(file, **arrays)
    return file.getvalue()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my véctors"


@pytest.fixture
def read(path):
    def read(content, **options):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_vectors(path, **options)

    return read


FORMS = {
    "text": TEXT,
    "a space after each row": "3 3\n" + GLOVE.replace("\n", " \n"),
    "no last line end": TEXT.rstrip(),
    "blank lines": TEXT.replace("\n", "\n\n"),
    "CRLF": TEXT.replace("\n", "\r\n"),
    "tabs": GLOVE.replace(" ", "\t"),
    "a byte-order mark": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "Windows-1252": TEXT.encode("cp1252"),
    "GloVe": GLOVE,
    "binary from the C tool": binary(),
    "binary from gensim": binary(b""),
    "gz": gzip.compress(binary()),
    "bz2": bz2.compress(TEXT.encode()),
    "xz": lzma.compress(GLOVE.encode()),
    "zip": zipped(README="About", vectors=GLOVE),
    "npz": npz(words=WORDS, vectors=VECTORS),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_vectors(read, path, form):
    embedding = read(FORMS[form])
    assert (embedding.vocabulary.words, embedding.vectors.tolist(), embedding.notes) == (WORDS, VECTORS, ())
    assert kind_of(path) == "vectors"


@pytest.mark.parametrize("header", ["", "4 2\n"])
def test_words_may_hold_spaces(read, header):
    embedding = read(header + "route 66 0.1 0.2\n. . . 1 2\na\u00a0b 3 4\n\u00a0 5 6\n")
    assert embedding.vocabulary.words == ["route 66", ". . .", "a\u00a0b", "\u00a0"]
    assert embedding.vectors[1:].tolist() == [[1, 2], [3, 4], [5, 6]]


def test_words_cut_inside_a_character_stay_apart_and_spoil_no_other(read):
    words = ["кот".encode(), "дом".encode()[:-1], "дот".encode()[:-1]]
    assert read(binary(words=words)).vocabulary.words == ["кот", "до\\xd0", "до\\xd1"]


def test_repeats_zeros_and_nan_are_counted(read):
    embedding = read("5 2\na 1 0\nb 0 0\na 0 1\nc nan 1\nd 3e38 3e38\n")
    assert embedding.vocabulary.words == ["a", "b", "c", "d"]
    assert embedding.vectors.tolist() == [[1, 0], [0, 0], [0, 0], [0, 0]]
    assert [note[-2] for note in embedding.notes] == ["1", "1", "2"]
    assert embedding.neighbours("a") == [("b", 0), ("c", 0), ("d", 0)]


PROBLEMS = {
    "says 5 words, but it holds 3": "5 3\n" + GLOVE,
    "says 2 words, but it holds 3": "2 3\n" + GLOVE,
    "says 3 words, but it holds 0": "3 3\n",
    "says 4 dimensions, but its rows have 3": "3 4\n" + GLOVE,
    "says 2 dimensions, but its rows have 3": "3 2\n" + GLOVE,
    "says 3 words, but it holds 2. It is damaged or cut": TEXT[:-8],
    "says 3 words, but it holds 2. It is": binary()[:-5],
    "cut short after 2 words": GLOVE[:-8],
    "cut short after 3 words": gzip.compress(GLOVE.encode())[:-4],
    "Row 2 of .* does not end in 3 numbers": TEXT.replace("2.0", "2,0"),
    "Row 2 of .* has 2 numbers where 3": TEXT.replace("2.0 ", ""),
    "Row 4 of .* longer than": GLOVE + "x" * 3_000_000,
    "limit is 50,000,000": "999999999999 3\n" + GLOVE,
    "limit is 1 to 4,096": "a" + " 0.5" * 5000,
    "would need .* GB of memory": b"49000000 4096\nthe \0\0\0\0",
    "holds no vectors": "0 3\n",
    "is empty": "",
    "web page": "\n<!DOCTYPE html>\n<title>404</title>",
    "Git LFS": "version https://git-lfs.github.com/spec/v1\n",
    "pickle.*save_word2vec_format": pickle.dumps({}),
    "holds a pickle": npz(words=np.array(WORDS, object), vectors=VECTORS),
    "a row of numbers for each": npz(words=WORDS[:2], vectors=VECTORS),
    "several models \\(big, small\\)": zipped(small=GLOVE, big=TEXT),
    "cut short": zipped(vectors=TEXT)[:-30],
    "train on it first": "It is a truth universally acknowledged.\n",
}


@pytest.mark.parametrize("message", PROBLEMS)
def test_a_problem_is_named_with_its_file(read, message):
    with pytest.raises(W2VError, match=message) as raised:
        read(PROBLEMS[message])
    assert "my véctors" in str(raised.value)


@pytest.mark.parametrize(
    ("name", "message"),
    [("lee_fasttext_new.bin", "fastText"), ("lee_fasttext.bin", "fastText"), ("word2vec_3.3", "pickle")],
)
def test_other_tools_own_models_get_advice(name, message):
    assert kind_of(datapath(name)) == "vectors"
    with pytest.raises(W2VError, match=message):
        read_vectors(datapath(name))


def test_a_missing_file_and_a_folder(path):
    with pytest.raises(W2VError, match="no such file"):
        read_vectors(path)
    with pytest.raises(W2VError, match="folder"):
        read_vectors(path.parent)


@pytest.mark.parametrize(
    "text",
    [
        "1984 2\nIt was a day like any other.\n",
        "1984 2\n" + "Où étaient-ils donc passés ?\n",
        "Genesis 1 1\nExodus 2 3\n",
        "id\ttext\tscore\tweight\n1\tgood film\t0.5\t1.5\n2\tbad film\t0.1\t2.5\n",
        "good film\t0.5\t1.5\na bad film\t0.1\t2.5\n",
        "rated 4.5 3.5\nand then some prose\nand some more\n",
        "<html><p>A page</p></html>",
    ],
)
def test_text_with_numbers_in_it_is_a_corpus(path, text):
    path.write_text(text, encoding="utf-8")
    assert kind_of(path) == "corpus"


@pytest.mark.parametrize("is_binary", [False, True])
def test_rows_that_straddle_chunks_and_a_cancel(read, monkeypatch, is_binary):
    monkeypatch.setattr(streams, "HEAD_BYTES", 500)
    monkeypatch.setattr(streams, "CHUNK_BYTES", 37)
    row = (lambda i: struct.pack("<2f", i, 0.5)) if is_binary else (lambda i: b"%d 0.5\n" % i)
    content = (b"300 2\n" if is_binary else b"") + b"".join(b"w%d %b" % (i, row(i)) for i in range(300))
    assert read(content).vectors.tolist() == [[i, 0.5] for i in range(300)]

    def cancel(stage, share):
        raise Cancelled

    with pytest.raises(Cancelled):
        read(content, progress=cancel)


def test_a_decompression_bomb_is_refused(read):
    with pytest.raises(W2VError, match="expands to over 1,000 times"):
        read(bz2.compress(TEXT.encode()) + bz2.compress((b" " * 99_999 + b"\n") * 10) * 120)
