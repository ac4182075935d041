"""One policy: damage to a section costs that section alone, is told, and loses nothing at the next save."""

import io
import json
import random
import zipfile
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

import w2vgui
from w2vgui.project.archive import write_archive
from w2vgui.project.loading import load_project
from w2vgui.project.project import Section
from w2vgui.project.saving import save_project
from w2vgui.project.sections import CODECS
from w2vgui.workspace.experiments.runs import Runs
from w2vgui.workspace.map.state import MapState
from w2vgui.workspace.training.evaluation import Evaluation
from w2vgui.workspace.training.probes import Probes
from w2vgui.workspace.training.timeline import Timeline

PROJECT = Path(__file__).with_name("version-1.w2v")
WHOLE = PROJECT.read_bytes()


@pytest.fixture(scope="module")
def holding(tmp_path_factory):
    """For each section, a project that holds it: the first release's, or that with the later ones added."""
    model, path = w2vgui.load(PROJECT), tmp_path_factory.mktemp("later") / "later.w2v"
    first = dict.fromkeys(model.project.sections, WHOLE)
    w2vgui.stability(model, 2)
    halves = [w2vgui.read_texts([f"the king saw a {thing}"] * 30) for thing in ("fox", "owl")]
    model.findings.add(w2vgui.compare(*halves, words="king", epochs=1, dim=4, blend=1).finding)
    model.save(path)
    return dict.fromkeys(CODECS, path.read_bytes()) | first


def extents(section, whole=WHOLE):
    """Where each of its members lies in the file, zip header included."""
    with zipfile.ZipFile(io.BytesIO(whole)) as archive:
        members = archive.infolist()
        places = pairwise([*(member.header_offset for member in members), archive.start_dir])
    found = zip(members, places, strict=True)
    return [place for member, place in found if member.filename.startswith(f"sections/{section}/")]


def flipped(path, place, bit=0, whole=WHOLE):
    path.write_bytes(whole[:place] + bytes([whole[place] ^ 1 << bit]) + whole[place + 1 :])
    return path


def as_bytes(project, name, content):
    write_archive(replace(project, corpus=None), {name: CODECS[name].encode(content)}, file := io.BytesIO())
    return file.getvalue()


def contents(project):
    """The sections that can be used, in a form that compares."""
    usable = {name: codec.content(project.sections) for name, codec in CODECS.items()}
    return {name: as_bytes(project, name, content) for name, content in usable.items() if content is not None}


def sound_project(tmp_path, whole=WHOLE):
    (tmp_path / "sound.w2v").write_bytes(whole)
    return load_project(tmp_path / "sound.w2v")


@pytest.mark.parametrize("name", CODECS)
def test_a_flipped_bit_costs_only_its_section_and_saving_keeps_the_bytes(name, holding, tmp_path):
    whole = holding[name]
    sound, draw, noticed = contents(sound_project(tmp_path, whole)), random.Random(name), 0
    assert name in sound
    others = {key: value for key, value in sound.items() if key != name}
    for _ in range(20):
        start, end = draw.choice(extents(name, whole))
        path = flipped(tmp_path / "p.w2v", draw.randrange(start, end), draw.randrange(8), whole)
        project = load_project(path)
        if not project.damage:  # some bits of a zip header, such as the date's, mean nothing
            assert contents(project) == sound
            continue
        noticed += 1
        (message,) = project.damage
        assert CODECS[name].title in message and contents(project) == others
        save_project(project, tmp_path / "again.w2v")
        assert path.read_bytes()[start:end] in (tmp_path / "again.w2v").read_bytes()
        assert contents(load_project(tmp_path / "again.w2v")) == others
    assert noticed >= 10


def test_a_flipped_bit_in_the_zip_directory_gives_a_message_or_does_no_harm(tmp_path):
    sound, draw = contents(sound_project(tmp_path)), random.Random(0)
    for _ in range(60):
        place = draw.randrange(extents("runs")[-1][1], len(WHOLE))
        try:
            project = load_project(flipped(tmp_path / "p.w2v", place, draw.randrange(8)))
        except w2vgui.W2VError:
            continue
        assert len(contents(project)) + len(project.damage) == len(sound)


def wrong_versions(value):
    """Copies of some JSON, each with one value changed or one key gone."""
    yield from (None, -1, 10**400, 0.5, "x", [], [[1]], {})
    if isinstance(value, dict):
        for key in value:
            yield {other: each for other, each in value.items() if other != key}
            yield from (value | {key: wrong} for wrong in wrong_versions(value[key]))
    elif isinstance(value, list) and value:
        yield from ([wrong, *value[1:]] for wrong in wrong_versions(value[0]))


@pytest.mark.parametrize("name", CODECS)
def test_any_wrong_value_is_damage_or_decodes(name, holding, tmp_path):
    from w2vgui.project.damage import Damaged

    project, codec, refused = sound_project(tmp_path, holding[name]), CODECS[name], 0
    stored = codec.encode(project.sections[name])
    arrays = dict(stored.arrays)
    for data in wrong_versions(json.loads(json.dumps(stored.data, default=lambda array: array.tolist()))):
        if isinstance(data, dict):
            try:
                codec.encode(codec.decode(Section(data, arrays), project.embedding))
            except Damaged:
                refused += 1
    assert refused > 10


def test_the_window_the_commands_and_python_say_the_same(workspace, settle, cli, tmp_path):
    for kind in (MapState, Timeline, Probes, Runs, Evaluation):
        workspace.part(kind)
    path = flipped(tmp_path / "p.w2v", extents("probes")[0][1] - 5)
    with pytest.warns(UserWarning, match="p.w2v is damaged.*probes") as warned:
        assert w2vgui.load(path).neighbours("king", 1)[0][0] == "queen"
    message = str(warned[0].message)
    outcome = cli("curves", path, "-o", tmp_path / "curves.csv")
    assert outcome.code == 0 and outcome.err.count(message) == 1
    workspace.open([path])
    settle(workspace, lambda: workspace.latest)
    assert workspace.messages == [message]
    assert workspace.lists.named and workspace.part(Timeline).past and not workspace.part(Probes).pinned


def test_sections_that_cannot_be_used_are_kept_even_when_their_name_is_needed(workspace, project, tmp_path):
    path, wrong = tmp_path / "p.w2v", {"lists": [["name", [1, 2]]]}
    save_project(replace(project, sections={"future": Section({"a": 1}), "lists": Section(wrong)}), path)
    workspace.show_project(load_project(path))
    assert "word lists" in workspace.messages[0] and workspace.lists.named == {}
    save_project(workspace.as_project(), path)
    assert load_project(path).sections["lists"].data == wrong
    workspace.lists.keep("new", ["cat"])
    save_project(workspace.as_project(), path)
    sections = load_project(path).sections
    assert (sections["lists"], sections["lists.damaged1"].data) == ({"new": ["cat"]}, wrong)
    assert sections["future"].data == {"a": 1}


@pytest.mark.parametrize("name", ["sections.isfinite", "archive.Vocabulary"])
def test_a_programming_error_is_not_called_damage(monkeypatch, name):
    monkeypatch.setattr(f"w2vgui.project.{name}", None)
    with pytest.raises(TypeError):
        load_project(PROJECT)


def test_a_cut_off_project_is_not_taken_for_a_run_inside_it(tmp_path):
    (tmp_path / "p.w2v").write_bytes(WHOLE[:-100])
    with pytest.raises(w2vgui.W2VError, match="damaged or cut short"):
        load_project(tmp_path / "p.w2v")


def test_a_stability_check_costs_no_section_whether_sound_or_damaged(cli, tmp_path):
    sound = contents(sound_project(tmp_path))
    path = flipped(tmp_path / "checked.w2v", extents("timeline")[-1][1] - 1)
    text = PROJECT.with_suffix(".txt")
    assert cli("stability", path, "--corpus", text, "--word", "king", "--runs", 2).code == 0
    project = load_project(path)
    now = contents(project)
    assert now.pop("stability")
    assert now == {name: content for name, content in sound.items() if name != "timeline"}
    assert "timeline.damaged1" in project.sections
