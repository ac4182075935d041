"""No command writes over a project or an input, and each refuses before its long work starts."""

import argparse
import os
import shutil
import zipfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import pytest

import w2vgui
from w2vgui.cli.guard import FINDING, WRITTEN
from w2vgui.cli.main import COMMANDS
from w2vgui.findings.finding import Column, Finding, Table

TEXT = "".join(f"the {a} saw a {b} by the mill\n" for a in ("cat", "dog", "hen") for b in ("fox", "owl")) * 30
ONLY_PRINT = {"vocab", "why", "step", "evaluate", "stability"}
# Each way to write: the line up to the output's name, and the ending of that name.
WRITERS = [
    ("demo --no-window -o", ".png"),
    ("train texts --merge-list merges.txt --epochs 1 -o", ".w2v"),
    ("train texts --from model.w2v --epochs 1 -o", ".w2v"),
    ("query model.w2v cat --within words.txt -o", ".csv"),
    ("export model.w2v", ".txt"),
    ("export vectors.txt", ".bin"),
    ("map model.w2v --words-from words.txt --method pca -o", ".csv"),
    ("curves model.w2v -o", ".csv"),
    ("axes model.w2v -x cat --words-from words.txt --runs 2 -o", ".csv"),
    ("passages model.w2v cat -o", ".csv"),
    ("passages texts cat --merge-list merges.txt -o", ".csv"),
    ("quiz -o", ".txt"),
    ("quiz --key", ".txt"),
    ("compare model.w2v copy.w2v --word cat --plot", ".png"),
    ("suggest model.w2v --words-from words.txt -o", ".csv"),
    ("score model.w2v cat -o", ".csv"),
    ("search model.w2v cat -o", ".csv"),
    ("trend dated cat --by date --at 1950 -o", ".csv"),
    ("compare model.w2v copy.w2v --word cat -o", ".csv"),
    ("findings model.w2v Cats -o", ".csv"),
    ("senses model.w2v cat -o", ".csv"),
    ("association model.w2v --targets cat dog --attributes hen fox -o", ".csv"),
    ("sweep texts --set dim=4 --epochs 1 --benchmark pairs.txt -o", ".w2v"),
    ("sweep texts --set dim=4 --epochs 1 --benchmark pairs.txt --plot", ".png"),
    ("report model.w2v -q cat --runs 0 --benchmark pairs.txt -o", ".html"),
]
every_writer = pytest.mark.parametrize(("line", "ending"), WRITERS)


def link(name, target):
    """Windows lets only some users make symbolic links, so the others get hard ones."""
    with suppress(OSError):
        Path(name).symlink_to(target, Path(target).is_dir())
    if Path(name).is_symlink():
        return
    if Path(target).is_dir():
        shutil.copytree(target, name, copy_function=os.link)
    else:
        os.link(target, name)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("texts").mkdir()
    Path("shelf").mkdir()
    Path("texts/a.txt").write_text(TEXT)
    Path("shelf/b.txt").write_text(TEXT)
    link("texts/shelf", tmp_path / "shelf")
    Path("dated").mkdir()
    for year in (1900, 2000):
        Path(f"dated/{year}.txt").write_text(TEXT)
    Path("words.txt").write_text("cat\ndog\nhen\nfox\n")
    Path("merges.txt").write_text("kat cat\n")
    Path("pairs.txt").write_text("cat\tdog\t8.5\ncat\tmill\t1.5\nfox\towl\t6.5\nhen\tsaw\t0.5\n")
    model = w2vgui.train("texts", epochs=1, blend=1)
    model.findings.add(Finding("compare", "Cats", {}, "", (Table.of("Words", [Column("word")], [["cat"]]),)))
    model.save("model.w2v")
    model.save("copy.w2v")
    model.export("vectors.txt")
    for text in ("texts/a.txt", "shelf/b.txt"):  # as a copy or a sync would leave them
        os.utime(text, (0, Path("model.w2v").stat().st_mtime + 60))


@pytest.fixture
def refused(cli, monkeypatch):
    """`refused(line, path)` is the message, once it is seen that nothing was read, trained or changed."""

    def too_late(*_, **__):
        pytest.fail("the work began before the output was checked")

    def contents():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    def run(line, path):
        before = contents()
        outcome = cli(*line.split(), path)
        assert (outcome.code, outcome.out, contents() == before) == (1, "", True), path
        assert f"Can't write {Path(path)}" in outcome.err
        return outcome.err

    for work in ("corpus.reading.read_corpus", "maps.frames.Frame.made", "api.report.evaluate"):
        monkeypatch.setattr(f"w2vgui.{work}", too_late)
    return run


@pytest.mark.parametrize("command", sorted(COMMANDS.keys() - ONLY_PRINT))
def test_every_output_of_every_command_is_tried_here(command):
    tried = {line.split()[-1] for line, _ in WRITERS if line.split()[0] == command}
    assert tried and _outputs(command), "name its output OUT and list it in WRITERS, or list it in ONLY_PRINT"
    assert all(tried & set(flags) for flags in _outputs(command) if flags)


def test_the_other_commands_have_no_output():
    assert not any(map(_outputs, ONLY_PRINT))


def _outputs(command, kind=WRITTEN):
    import_module(f"w2vgui.cli.{command}").configure(parser := argparse.ArgumentParser())
    return [a.option_strings for a in parser._actions if str(a.metavar or a.dest.upper()).startswith(kind)]


def _adds_to_projects(line):
    """A finding's -o takes a .w2v name, and that project loses nothing, as test_keeping.py checks."""
    command, *_, flag = line.split()
    return any(flag in flags for flags in _outputs(command, FINDING))


@every_writer
def test_a_file_of_the_other_kind_is_never_replaced(refused, line, ending):
    if ending == ".w2v":
        Path("notes.w2v").write_text("another tool's model")
        link("link.w2v", "vectors.txt")
        for name in ("vectors.txt", "notes.w2v", "link.w2v"):
            assert "is not a project" in refused(line, name)
        return
    shutil.copy("model.w2v", "keep.w2v")
    shutil.copy("model.w2v", f"renamed{ending}")
    link(f"link{ending}", "keep.w2v")
    Path(f"cut{ending}").write_bytes(Path("keep.w2v").read_bytes()[:200])
    with zipfile.ZipFile("keep.w2v") as old, zipfile.ZipFile(f"repacked{ending}", "w") as new:
        for member in reversed(old.namelist()):
            new.writestr(member, old.read(member))
    for stem in ("renamed", "link", "cut", "repacked"):
        assert "it is a project" in refused(line, stem + ending)
    if _adds_to_projects(line):
        Path("notes.w2v").write_text("another tool's model")
        assert "is not a project" in refused(line, "notes.w2v")
    else:
        assert "it is a project" in refused(line, "keep.w2v")
        assert ".w2v is for projects" in refused(line, "new.W2V")


@every_writer
def test_no_input_is_replaced_under_any_name(refused, line, ending):
    inputs = [Path(word) for word in line.split() if Path(word).is_file()]
    if {"texts", "model.w2v"} & set(line.split()):
        inputs += [Path("texts/a.txt"), Path("shelf/b.txt")]
    for number, source in enumerate(inputs):
        link(f"soft{number}{ending}", source)
        Path(f"hard{number}{ending}").hardlink_to(source)
        for name in (source, f"soft{number}{ending}", f"hard{number}{ending}"):
            if not (Path(name).suffix == ".w2v" and _adds_to_projects(line)):
                refused(line, name)


@every_writer
def test_a_missing_folder_is_found_at_once(refused, line, ending):
    assert "there is no folder" in refused(line, f"missing/out{ending}")


@every_writer
def test_a_command_replaces_its_own_earlier_output(cli, line, ending):
    files = []
    for _ in range(2):
        outcome = cli(*line.split(), f"out{ending}")
        assert outcome.code == 0, outcome.err
        files.append(Path(f"out{ending}").stat().st_ino)
    assert files[0] != files[1]


@pytest.mark.parametrize(
    "line",
    [
        "train texts --epochs 1 -o texts/out.w2v",
        "export model.w2v texts/out.txt",
        "map model.w2v --method pca -o texts/out.png",
    ],
)
def test_it_does_so_in_the_folder_of_the_corpus_too(cli, line):
    assert [cli(*line.split()).code for _ in range(2)] == [0, 0]


def test_the_projectors_second_file_is_guarded(cli):
    shutil.copy("model.w2v", "out_metadata.tsv")
    assert "it is a project" in cli("export", "model.w2v", "out.tsv").err
    assert w2vgui.load("out_metadata.tsv").words and not Path("out.tsv").exists()


def test_two_outputs_may_not_share_a_name(refused):
    assert "twice" in refused("sweep texts --set dim=4 -o both.png --plot", "both.png")
    assert "twice" in refused("quiz -o both.txt --key", "both.txt")


@pytest.mark.parametrize(
    "write",
    [
        lambda model, path: model.export(path),
        w2vgui.save_map,
        w2vgui.save_curves,
        w2vgui.save_report,
        lambda model, path: w2vgui.save_axes(model, path, "cat"),
        lambda model, path: w2vgui.save_graph(model, path, "cat"),
        lambda model, path: w2vgui.save_heat_map(model, path, "cat dog"),
        lambda model, path: w2vgui.matches(model, "cat").export(path),
    ],
)
def test_python_has_the_same_guard(write):
    shutil.copy("model.w2v", "renamed.csv")
    link("link.csv", "shelf/b.txt")
    for name, cause in (("renamed.csv", "it is a project"), ("link.csv", "one of the inputs")):
        with pytest.raises(w2vgui.W2VError, match=cause):
            write(w2vgui.load("model.w2v"), name)


@pytest.mark.parametrize("suffix", [".pdf", ".XLSX", ".jpg", ".docx"])
def test_no_name_lies_about_its_content(cli, suffix):
    model, name = w2vgui.load("model.w2v"), f"out{suffix}"
    for write in (
        model.save,
        model.export,
        lambda path: model.export(f"{path}.gz", "glove"),
        w2vgui.matches(model, "cat").export,
        lambda path: w2vgui.save_report(model, path),
        lambda path: w2vgui.save_curves(model, path),
        lambda path: w2vgui.save_map(model, path),
    ):
        with pytest.raises(w2vgui.W2VError, match="the name"):
            write(name)
    assert "the name" in cli("query", "model.w2v", "cat", "-o", name).err
    assert "as .npz" in cli("export", "model.w2v", "out.npz", "--format", "csv").err
    assert "as .docx" in cli("quiz", "-o", "out.docx", "--key", "out.txt").err
    assert not list(Path().glob("out*"))
