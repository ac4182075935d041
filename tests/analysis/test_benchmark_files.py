import numpy as np
import pytest

from w2vgui.analysis.evaluation import benchmark as reading
from w2vgui.analysis.evaluation import evaluate, read_benchmark
from w2vgui.core.errors import W2VError
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.vectors.embedding import Embedding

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
        "7.5 café thé\n9 cup mug\n0.25 king cabbage\n",
        "1 7.5 café thé\n2 9 cup mug\n3 0.25 king cabbage\n",
        ",0,1,2\n0,café,thé,7.5\n1,cup,mug,9\n2,king,cabbage,0.25\n",
        "rating,word1,word2,id\n7.5,café,thé,4\n9,cup,mug,2\n0.25,king,cabbage,8\n",
        "# Word 1,Word 2,SD,Human\ncafé,thé,1,7.5\ncup,mug,3,9\nking,cabbage,2,0.25\n",
        "set,word2,word1,rating1,rating2,mean\nx,thé,café,7,8,7.5\ny,mug,cup,9,9,9\nz,cabbage,king,0,.5,.25\n",
        '"w1" "w2" "freq" "sim"\n"1" "café" "thé" 5 7.5\n"2" "cup" "mug" 3 9\n"3" "king" "cabbage" 8 0.25\n',
        "café\tthé\tN\t7.5\tNONE\ncup\tmug\tN\t9\tSYNONYMS\nking\tcabbage\tN\t0.25\tNONE\n",
        "1 café n thé n 7.5\n2 cup n mug n 9\n3 king n cabbage n 0.25\n",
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
        ",type,word1,word2,word3,target\n0,kin,man,king,woman,queen\n1,kin,he,she,boy,girl\n",
        "0,kin,man,king,woman,queen\n1,kin,he,she,boy,girl\n",
        "man king woman queen kin\nhe she boy girl kin\n",
        "answer,a,b,c,category,weight\nqueen,man,king,woman,kin,0.5\ngirl,he,she,boy,kin,2\n",
        ": kin\na1\ta2\tb1\tb2\nman\tking\twoman\tqueen\nhe\tshe\tboy\tgirl\n",
        "a a* b b*\n: kin\nman king woman queen\nhe she boy girl\n",
        ": kin\n1 man king woman queen\n2 he she boy girl\n",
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


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (",word1,word2\n0,cup,mug\n1,king,queen\n2,cat,dog\n", "neither a column of ratings"),
        ("1 cup mug\n2 king queen\n3 cat dog\n", "neither a column of ratings"),
        ("".join(f"cup mug {row}\n" for row in range(30)), "neither a column of ratings"),
        ("word1,word2,count\ncup,mug,40\nking,queen,7\ncat,dog,19\n", "neither a column of ratings"),
        ("word1,word2,pos,source\ncup,mug,noun,web\nking,queen,noun,book\n", "neither a column of ratings"),
        ("word1,word2,rater 1,rater 2\ncup,mug,4,5\nking,queen,3,1\n", "columns rater 1, rater 2"),
        ("7.5 cup mug 0.3\n2.5 king queen 0.9\n", "columns 1, 4"),
        ("man king woman queen 0.5\nhe she boy girl 0.7\n", "Head the words"),
    ],
)
def test_a_table_with_no_clear_ratings_is_refused(tmp_path, text, cause):
    with pytest.raises(W2VError, match=cause):
        read(tmp_path, text)


def model_of(words):
    vectors = np.array([[1, 0], [1, 0.1], [1, 1], [0, 1]], np.float32)
    return Embedding(Vocabulary(words, np.zeros(4, np.int64)), vectors)


@pytest.mark.parametrize("tag", ["-n", "_NOUN", "/NN"])
def test_tagged_words_are_found_in_a_plain_model_and_in_a_tagged_one(tmp_path, tag):
    benchmark = read(tmp_path, "king@,queen@,40\nking@,man@,35\nking@,cup@,5\n".replace("@", tag))
    for suffix in ("", tag):
        score = evaluate(model_of([word + suffix for word in ("king", "queen", "man", "cup")]), benchmark)
        assert (score.answered, score.score) == (3, pytest.approx(1))


def test_two_pairs_give_no_correlation(tmp_path):
    benchmark = read(tmp_path, "king queen 9\nking cup 2\nking-n man 5\n")
    score = evaluate(model_of(["king", "queen", "man", "cup"]), benchmark)
    assert (score.answered, score.score, score.pearson) == (2, None, None)


def test_a_spreadsheets_error_is_no_comment_and_wide_digits_are_digits(tmp_path):
    assert list(read(tmp_path, "1,café,thé,７．５\n#REF!,cup,mug,9\n3,king,cabbage,.25\n").pairs) == PAIRS


def test_a_short_file_in_an_older_encoding_is_read(tmp_path):
    assert read(tmp_path, "ışık güneş 7\nağaç yaprak 6\nkadın kız 8\n", "cp1254").pairs[0].first == "ışık"
