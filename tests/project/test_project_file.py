import io
import json
import os
import shutil
import zipfile
from contextlib import suppress
from dataclasses import astuple, dataclass, replace

import numpy as np
import pytest

import w2vgui
from w2vgui.analysis.probes import Probe, Track
from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.errors import W2VError
from w2vgui.corpus.digests import FileDigests
from w2vgui.project.corpus_link import find_corpus
from w2vgui.project.damage import Damaged
from w2vgui.project.loading import load_project
from w2vgui.project.opening import kind_of, open_model
from w2vgui.project.project import Project, Section
from w2vgui.project.run import Run
from w2vgui.project.saving import save_project
from w2vgui.project.sections import CODECS, RUNS, Codec, decode_plain, encode_plain
from w2vgui.vectors.query import ask

SECTION = Section(
    {"<b>": ["=1+1", np.int64(3)]}, {"a/../b": np.eye(3, dtype=np.float16), "none": np.empty(0)}
)


@pytest.fixture
def saved(project, tmp_path):
    path = tmp_path / "work" / "model.w2v"
    save_project(replace(project, sections={"extra": SECTION}), path)
    return path


def members_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def repack(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def test_everything_comes_back(project, saved):
    loaded = load_project(saved)
    old, new = project.snapshot, loaded.snapshot
    assert (new.settings, new.status, loaded.corpus) == (old.settings, old.status, project.corpus)
    assert new.vocabulary.words == old.vocabulary.words
    np.testing.assert_equal(
        [new.vocabulary.counts, new.inputs, new.outputs, astuple(new.curve), loaded.embedding.vector("cats")],
        [
            old.vocabulary.counts,
            old.inputs,
            old.outputs,
            astuple(old.curve),
            project.embedding.vector("cats"),
        ],
    )
    assert loaded.sections["extra"].data == {"<b>": ["=1+1", 3]}
    np.testing.assert_equal(loaded.sections["extra"].arrays, SECTION.arrays)
    assert loaded.notes == ["This model's training stopped at 50%."]
    with pytest.raises(W2VError, match="seen only once"):
        ask(loaded.embedding, "secretive")


def test_saving_what_was_loaded_changes_nothing(saved):
    before = saved.read_bytes()
    w2vgui.load(saved).save(saved)
    assert saved.read_bytes() == before


def test_a_run_is_kept_as_a_project_inside_the_project(project):
    stored = RUNS.encode([Run("Run 1", project.snapshot.settings, project.snapshot, project.corpus)])
    assert RUNS.decode(stored, project.embedding)[0].corpus == project.corpus
    with pytest.raises(Damaged, match="bad model of Run 1"):
        RUNS.decode(Section(stored.data, {"0": stored.arrays["0"][:-9]}), project.embedding)


def test_a_probe_keeps_its_limits(project, saved):
    probe = Probe.of(project.embedding, "cat", within=["mat", "sat"], min_count=2)
    save_project(replace(project, sections={"probes": {probe: Track(probe.name, probe.measure)}}), saved)
    assert list(load_project(saved).sections["probes"]) == [probe]


@dataclass
class Finding:
    words: tuple[str, ...]
    scores: Floats
    groups: dict[int, Ints]
    p: float | None = None


def test_a_new_section_of_dataclasses_and_arrays_needs_no_codec_of_its_own(project, saved, monkeypatch):
    codec = Codec("found", "findings", encode_plain, lambda section, _: decode_plain(section, list[Finding]))
    monkeypatch.setitem(CODECS, "found", codec)
    sound = Finding(("cat",), np.eye(2, dtype=np.float16), {3: np.arange(4)}, np.float32(0.5))
    save_project(replace(project, sections={"found": [sound]}), saved)
    np.testing.assert_equal(vars(codec.content(load_project(saved).sections)[0]), vars(sound))
    for wrong in ({"scores": np.arange(2)}, {"scores": "gone"}, {"words": (1,)}):
        save_project(replace(project, sections={"found": [replace(sound, **wrong)]}), saved)
        assert "findings" in load_project(saved).damage[0]


def test_imported_vectors_can_be_saved(project, saved):
    save_project(Project(project.embedding), saved)
    loaded = load_project(saved)
    assert loaded.snapshot is loaded.corpus is None
    assert loaded.embedding.neighbours("cat") == project.embedding.neighbours("cat")


def test_no_running_text_other_column_or_rare_word_is_saved(saved):
    content = b"".join(members_of(saved).values()).lower()
    assert not [text for text in (b"cat sat", b"respondent", b"secretive") if text in content]


def test_a_project_is_known_by_its_content_even_when_packed_again(saved):
    repack(saved, dict(reversed(members_of(saved).items())))
    renamed = saved.rename(saved.with_suffix(".zip"))
    assert kind_of(renamed) == "project"
    assert open_model(renamed, with_sections=False).sections == {}


def test_a_newer_version_is_refused(saved):
    repack(saved, {"project.json": '{"format": "w2vgui project", "version": 3, "written_by": "9.1"}'})
    with pytest.raises(W2VError, match=r"model.w2v was saved by a newer version of w2vgui \(9.1\)"):
        open_model(saved)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("words.json", '["one"]'),
        ("words.json", "[" * 100_000),
        ("inputs.npy", npy(np.array([{}], object))),
        ("inputs.npy", npy(np.full((6, 4), np.nan))),
        ("outputs.npy", npy(np.zeros((6, 5)))),
        ("curve/epoch.npy", npy(np.zeros(7))),
        ("project.json", "[]"),
    ],
    ids=range(7),
)
def test_a_wrong_member_is_damage(saved, name, content):
    repack(saved, members_of(saved) | {name: content})
    with pytest.raises(W2VError, match=r"model\.w2v is damaged"):
        open_model(saved)


def test_a_cut_off_project_is_damaged(saved):
    saved.write_bytes(saved.read_bytes()[:-100])
    assert kind_of(saved) == "project"
    with pytest.raises(W2VError, match="damaged or cut short"):
        open_model(saved)


def test_a_changed_byte_gives_a_message_or_does_no_harm(project, saved):
    whole = saved.read_bytes()
    for place in range(0, len(whole), 13):
        saved.write_bytes(whole[:place] + bytes([whole[place] ^ 0x91]) + whole[place + 1 :])
        with suppress(W2VError):
            assert open_model(saved).embedding.neighbours("cat") == project.embedding.neighbours("cat")


@pytest.mark.parametrize("value", [None, -1, "x", [], [1], {"a": 1}])
def test_any_value_in_the_manifest_gives_a_message_or_a_model(saved, value):
    members = members_of(saved)
    manifest = json.loads(members["project.json"])
    for group in (manifest, manifest["status"], manifest["corpus"], manifest["sections"]):
        for key, original in list(group.items()):
            group[key] = value
            repack(saved, members | {"project.json": json.dumps(manifest)})
            group[key] = original
            with suppress(W2VError):
                assert open_model(saved).embedding.neighbours("cat")


def test_the_corpus_is_found_where_it_was_and_when_moved_with_the_project(corpus, saved, tmp_path):
    assert w2vgui.load(saved).corpus.fingerprint == corpus.fingerprint
    moved = shutil.move(saved.parent, tmp_path / "elsewhere")
    assert w2vgui.load(moved / saved.name).corpus.fingerprint == corpus.fingerprint


def test_the_corpus_is_found_beside_the_project(corpus, project, saved):
    shutil.move(corpus.sources[0], saved.parent)
    assert find_corpus(project.corpus, saved).fingerprint == corpus.fingerprint


def test_the_user_can_point_to_a_corpus_that_has_moved(corpus, saved, tmp_path):
    moved = shutil.move(corpus.sources[0], tmp_path / "renamed.csv")
    model = w2vgui.load(saved)
    assert model.neighbours("cat")
    with pytest.raises(W2VError, match=r"no longer at .*answers\.csv"):
        model.find_corpus()
    model.find_corpus(moved)
    model.save(saved)
    assert w2vgui.load(saved).corpus.fingerprint == corpus.fingerprint


def test_a_changed_corpus_is_refused(corpus, saved):
    corpus.files[0].write_text(corpus.files[0].read_text().replace("warm", "cold"))
    with pytest.raises(W2VError, match="has changed"):
        w2vgui.load(saved).find_corpus()


def test_no_output_overwrites_the_corpus_or_the_model(corpus, saved):
    model, source = w2vgui.load(saved), corpus.files[0]
    (vectors,) = model.export(saved.with_suffix(".txt"))
    attempts = [(model.save, source), (model.export, source), (model.export, saved)]
    for write, path in [*attempts, (w2vgui.load(vectors).save, vectors)]:
        with pytest.raises(W2VError, match="one of the inputs"):
            write(path)


@pytest.mark.parametrize("lists_its_files", [True, False])
def test_the_files_of_a_folder_are_inputs_but_later_exports_are_not(short_story, tmp_path, lists_its_files):
    (folder := tmp_path / "texts").mkdir()
    text, saved = short_story.rename(folder / "story.txt"), tmp_path / "story.w2v"
    project = w2vgui.train(folder, epochs=1).project
    if not lists_its_files:
        project = replace(project, corpus=replace(project.corpus, digests=FileDigests()))
    save_project(project, saved)
    model, original = w2vgui.load(saved), text.read_text()
    for name, content in (("story.txt", original), ("story.txt", "edited"), ("renamed.txt", original)):
        text = text.rename(folder / name)
        text.write_text(content)
        os.utime(text, (0, saved.stat().st_mtime + 5))
        with pytest.raises(W2VError, match="one of the inputs"):
            model.export(text)
    assert model.export(folder / "vectors.txt") == model.export(folder / "vectors.txt")


def test_a_renamed_corpus_is_still_an_input(short_story, tmp_path):
    w2vgui.train(short_story, epochs=1).save(tmp_path / "story.w2v")
    with pytest.raises(W2VError, match="one of the inputs"):
        w2vgui.load(tmp_path / "story.w2v").export(short_story.rename(tmp_path / "renamed.txt"))


def test_a_project_saved_inside_its_corpus_folder_still_finds_it(corpus):
    folder = corpus.files[0].parent
    model = w2vgui.train(w2vgui.read_corpus(folder, column="answer"), min_count=1, epochs=1)
    model.save(folder / "model.w2v")
    assert w2vgui.load(folder / "model.w2v").corpus.fingerprint == model.corpus.fingerprint
