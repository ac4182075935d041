import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from w2vgui.core.errors import W2VError
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.formats.reading import read_vectors
from w2vgui.formats.writing import FORMATS, write_vectors
from w2vgui.project.opening import kind_of
from w2vgui.vectors.embedding import Embedding

ROWS = [("cat", "1", "0", "0"), ("café", "0.9", "1e-01", "0"), ("NA", "0", "1", "0")]


def table(header, row, decimal="."):
    return header + "".join(
        row.format(*cells, n=n).replace(".", decimal) + "\n" for n, cells in enumerate(ROWS)
    )


@pytest.mark.parametrize(
    "saved_as", [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("cp1252", "\r\n"), ("utf-16", "\r\n")]
)
@pytest.mark.parametrize(
    "text",
    [
        table('"V1" "V2" "V3"\n', '"{}" {} {} {}'),
        table("", '"{}" {} {} {}'),
        table("V1 V2 V3\n", "{} {} {} {}"),
        table("word\tx\ty\tz\n", "{}\t{}\t{}\t{}"),
        table('"","V1","V2","V3"\n', '"{}",{},{},{}'),
        table('"","word","V1","V2","V3"\n', '"{n}","{}",{},{},{}'),
        table('"";"V1";"V2";"V3"\n', '"{}";{};{};{}', decimal=","),
        table(",0,1,2\n", "{},{},{},{}") + ",,,\n",
        table("", "{},{},{},{}"),
    ],
)
def test_tables_as_r_pandas_and_spreadsheets_write_them(tmp_path, text, saved_as):
    (path := tmp_path / "table").write_text(text, saved_as[0], newline=saved_as[1])
    found = read_vectors(path)
    assert kind_of(path) == "vectors" and found.vocabulary.words == ["cat", "café", "NA"]
    assert np.array_equal(found.vectors, np.array([row[1:] for row in ROWS], np.float32))


@pytest.mark.parametrize(
    "text",
    [
        "text,stars,price\nvery good tea,4.5,2.50\nnot for me,1.0,3.10\n",
        "name,age,year\nann,31,1990\nbo,4,2020\n",
    ],
)
def test_a_table_of_records_is_no_vectors(tmp_path, text):
    (path := tmp_path / "t.csv").write_text(text)
    assert kind_of(path) == "corpus"


def test_the_projector_s_vectors_need_their_words(tmp_path):
    (path := tmp_path / "vectors.tsv").write_text("0.5\t1\n-0.25\t2\n")
    with pytest.raises(W2VError, match="Put its words beside it"):
        read_vectors(path)
    (tmp_path / "metadata.tsv").write_text("cat\ndog\nsun\n")
    with pytest.raises(W2VError, match="lists 3 words, but it holds 2"):
        read_vectors(path)
    (tmp_path / "metadata.tsv").write_text("id\tWord\n1\tcat\n2\tnew york\n")
    assert read_vectors(path).vocabulary.words == ["cat", "new york"]


def test_safetensors_is_refused_by_name(tmp_path):
    (path := tmp_path / "model").write_bytes((20).to_bytes(8, "little") + b'{"embeddings": {}}  ' + bytes(16))
    with pytest.raises(W2VError, match="safetensors"):
        read_vectors(path)


WORDS = st.text("ab1é猫'\",;=+-.#\\", min_size=1, max_size=5) | st.sampled_from(
    ["NA", "nan", "3.14", "word", "1,000"]
)


@pytest.mark.parametrize("format", FORMATS)
@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(WORDS, min_size=1, max_size=6, unique=True), st.integers(2, 4), st.booleans(), st.data())
def test_every_export_opens_again(tmp_path_factory, format, others, dim, has_counts, data):
    # Nothing tells a file in which every word is a number, or is in quotes, from bare numbers or R's table.
    words = data.draw(st.permutations([*others, "the"]))
    numbers = st.floats(-1024, 1024, width=32)
    vectors = data.draw(arrays(np.float32, (len(words), dim), elements=numbers))
    counts = np.arange(len(words), 0, -1) * has_counts
    path = tmp_path_factory.getbasetemp() / data.draw(st.sampled_from(["again", "again.gz"]))
    if format == "npz":
        path = path.with_suffix(".npz")
    write_vectors(Embedding(Vocabulary(words, counts), vectors), path, format)
    found = read_vectors(path)
    assert found.vocabulary.words == words and np.array_equal(found.vectors, vectors)
