import bz2
import gzip
import lzma
import shutil
import zipfile

import pytest

from w2vgui.core.errors import W2VError
from w2vgui.corpus.reading import read_corpus
from w2vgui.corpus.sources import archives

TEXT = "Her fiancé ordered a crème brûlée at the café."
WORDS = "her fiancé ordered a crème brûlée at the café"


@pytest.fixture
def folder(tmp_path):
    files = {
        "b.txt": TEXT.encode("cp1252"),
        "a.txt": TEXT.encode("utf-16"),
        "1990/NOVEL.TXT": TEXT.encode(),
        ".DS_Store": b"\0\0\0\1Bud1",
        "Thumbs.db": b"\xd0\xcf\x11\xe0",
        "photo.jpg": b"\xff\xd8\xff\xe0",
        "cut.jsonl": b'{"text": "half of this file is here"}\n' * 6000 + b'{"te',
    }
    for name, content in files.items():
        (tmp_path / "texts" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "texts" / name).write_bytes(content)
    return tmp_path / "texts"


@pytest.mark.parametrize("packing", [None, "zip", "tar", "gztar", "xztar"])
def test_every_text_is_read_in_order_and_the_rest_is_listed(folder, passages, packing):
    path = shutil.make_archive(str(folder.parent / "packed"), packing, folder) if packing else folder
    corpus = read_corpus(path)
    assert passages(corpus) == [WORDS] * 3
    assert corpus.column("file") == ["NOVEL.TXT", "a.txt", "b.txt"]
    assert corpus.column("folder")[0] == "1990"
    reasons = {name.split("/")[-1]: reason for name, reason in corpus.skipped}
    assert reasons.keys() == {".DS_Store", "Thumbs.db", "photo.jpg", "cut.jsonl"}
    assert "image" in reasons["photo.jpg"] and "line 6,001" in reasons["cut.jsonl"]


def test_a_file_is_read_once_however_it_is_reached(folder):
    try:
        (folder / "loop").symlink_to(folder)
    except OSError:
        pytest.skip("links can't be made here")
    assert read_corpus([folder, folder / "a.txt"]).document_count == 3


def test_among_named_files_a_photo_is_skipped_but_damage_is_an_error(folder):
    corpus = read_corpus(folder / "b.txt", folder / "photo.jpg")
    assert corpus.name == "b.txt and 1 more" and len(corpus.skipped) == 1
    with pytest.raises(W2VError, match=r"cut\.jsonl"):
        read_corpus(folder / "b.txt", folder / "cut.jsonl")


def test_a_damaged_file_is_protected_as_an_input_too(folder):
    assert {path.name for path in read_corpus(folder).files} >= {"a.txt", "cut.jsonl"}


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_files(read, passages, suffix, module):
    packed = module.compress(f"id,text\n1,{TEXT}\n".encode())
    assert passages(read(packed, f"t.csv.{suffix}")) == [WORDS]
    with pytest.raises(W2VError, match=f"cut.{suffix}: it is damaged or cut off"):
        read(packed[:-12], f"cut.{suffix}")


def test_a_zip_with_a_password(read, tmp_path):
    with zipfile.ZipFile(tmp_path / "open.zip", "w") as archive:
        archive.writestr("a.txt", TEXT)
    data = bytearray((tmp_path / "open.zip").read_bytes())
    data[data.index(b"PK\x01\x02") + 8] |= 1
    with pytest.raises(W2VError, match=r"locked\.zip: it is protected by a password"):
        read(bytes(data), "locked.zip")


def test_expansion_and_nesting_are_limited(read, monkeypatch):
    packed = b"word"
    for _ in range(9):
        packed = gzip.compress(packed)
    with pytest.raises(W2VError, match="nested more than 8 deep"):
        read(packed, "deep.gz")
    monkeypatch.setattr(archives, "FREE_EXPANSION_BYTES", 1000)
    with pytest.raises(W2VError, match=r"bomb\.bz2: it expands to more than 1,000 times"):
        read(bz2.compress(b"a " * 500_000), "bomb.bz2")
