import pytest

from w2vgui.analysis.evaluation import read_benchmark, reading
from w2vgui.core.errors import W2VError

PAIRS = [("", "café", "thé", 7.5), ("", "cup", "mug", 9.0), ("", "king", "cabbage", 0.25)]
QUESTIONS = [("kin", "man", "king", "woman", "queen"), ("kin", "he", "she", "boy", "girl")]


def read(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "mine.txt"
    path.write_bytes(text.encode(encoding))
    # Two accented letters are too few to tell one 8-bit encoding from another.
    return read_benchmark(path, encoding if encoding == "cp1252" else "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "# a comment\ncafé\tthé\t7.5\ncup\tmug\t9\nking\tcabbage\t.25",
        "café  thé 7.5\rcup mug\t9\rking cabbage 0.25\r",
        "Word 1,Word 2,Human (mean)\r\ncafé,thé,7.5\r\n\r\ncup,mug,9\r\n,,\r\nking,cabbage,0.25\r\n",
        "My ratings;;\n\nw1;w2;score\ncafé;thé;7,5\ncup;mug;9\nking;cabbage;0,25\n",
        '"café", "thé", "7,5"\n"cup", "mug", "9"\n"king", "cabbage", "0,25"\n',
        ",a,b,score\n0,café,thé,7.5\n1,cup,mug,9\n2,king,cabbage,0.25\n",
        "w1\tw2\tPOS\tmean\tsd\ncafé\tthé\tN\t7.5\t1\ncup\tmug\tN\t9\t2\nking\tcabbage\tN\t0.25\t3\n",
        "score,a,b\n7.5,café,thé\n9,cup,mug\n0.25,king,cabbage\n",
    ],
)
def test_similarity_files_as_people_save_them(tmp_path, text, encoding):
    benchmark = read(tmp_path, text, encoding)
    assert list(benchmark.pairs) == PAIRS
    assert benchmark.warning == ""


@pytest.mark.parametrize(
    "text",
    [
        ": kin\nman king woman queen\nhe she boy girl\n",
        "My own four questions\n\n:kin\r\nman\tking\twoman\tqueen\r\nhe\tshe\tboy\tgirl",
        ": kin,,,\na,b,c,expected\nman,king,woman,queen\n,,,\nhe,she,boy,girl\n",
    ],
)
def test_analogy_files_as_people_save_them(tmp_path, text):
    assert list(read(tmp_path, text).questions) == QUESTIONS


def test_lines_that_are_left_out_are_named(tmp_path):
    benchmark = read(tmp_path, "a,b,1\nc,d,\ne,f,2\ng,h,7,35\ni,j,3\n")
    assert [pair.rating for pair in benchmark.pairs] == [1, 2, 3]
    assert "line 2, 4" in benchmark.warning


@pytest.mark.parametrize(
    "data", [b"", b"It was a dark and stormy night.\nThe end.\n", b"\x89PNG\r\n\x1a\n" + bytes(range(256))]
)
def test_other_files_are_refused_by_name(tmp_path, data):
    (tmp_path / "other").write_bytes(data)
    with pytest.raises(W2VError, match="other is not a"):
        read_benchmark(tmp_path / "other")


def test_missing_and_huge_files_are_refused(tmp_path, monkeypatch):
    with pytest.raises(W2VError, match=r"absent\.txt"):
        read_benchmark(tmp_path / "absent.txt")
    monkeypatch.setattr(reading, "MAX_BYTES", 5)
    with pytest.raises(W2VError, match="too large"):
        read(tmp_path, "a b 1\nc d 2\n")
