import json
from importlib import import_module
from pathlib import Path

import pytest


@pytest.fixture
def write_licences(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent.parent / "scripts")
    return import_module("installer.licences").write_licences


def put(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


@pytest.fixture
def runtime(tmp_path):
    """One wheel with two licences of one name, a conda package whose DLL was moved, and one that was cut."""
    folder = tmp_path / "runtime"
    site, licences = folder / "Lib" / "site-packages", ["a-1.dist-info/licenses/LICENSE", "a/fonts/LICENSE"]
    put(site / "a-1.dist-info" / "METADATA", "Name: a\nVersion: 1\nLicense-Expression: MIT\n")
    put(site / "a-1.dist-info" / "RECORD", "".join(f"{name},,\n" for name in licences))
    for name in licences:
        put(site / name, name)
    for name in ("kept", "cut"):
        record = {"name": name, "version": "2", "license": "Zlib", "files": [f"Library/bin/{name}.dll"]}
        put(folder / "conda-meta" / f"{name}.json", json.dumps(record))
    put(folder / "DLLs" / "kept.dll")
    put(folder / "conda-meta" / "licences" / "kept" / "COPYING", "terms")
    return folder


def test_all_that_is_shipped_is_listed_with_its_terms(write_licences, runtime, tmp_path):
    write_licences(runtime, folder := tmp_path / "licences")
    listed = [line.split() for line in (folder / "README.txt").read_text("utf-8").splitlines()]
    assert listed[-2:] == [["a", "1", "MIT"], ["kept", "2", "Zlib"]]
    texts = {path.read_text("utf-8") for path in folder.glob("*/*.txt")}
    assert texts == {"a-1.dist-info/licenses/LICENSE", "a/fonts/LICENSE", "terms"}


def test_a_missing_licence_ends_the_build(write_licences, runtime, tmp_path):
    put(runtime / "Lib" / "site-packages" / "b-1.dist-info" / "METADATA", "Name: b\nVersion: 1\n")
    put(runtime / "DLLs" / "cut.dll")
    with pytest.raises(SystemExit, match="The licence of b, cut is missing"):
        write_licences(runtime, tmp_path / "licences")
