from w2vgui.project.sections import LISTS
from w2vgui.workspace.base.parts import Parts
from w2vgui.workspace.long_job import ModelResult


class Pets(ModelResult):
    SECTION = LISTS


def test_a_finding_with_a_section_is_saved_restored_and_dropped(workspace):
    parts, touches = Parts(), []
    pets = parts.get(Pets, workspace)
    workspace.touched.connect(lambda: touches.append(1))
    pets.find("Finding pets", lambda progress: [{"pets": ["cat"]}, {"pets": ["cat", "dog"]}])
    while pets.running:
        workspace.poll()
    assert pets.result == {"pets": ["cat", "dog"]} and touches
    sections = parts.sections()
    workspace.show_model(None, None)
    assert pets.result is None
    parts.restore(sections)
    assert pets.result == {"pets": ["cat", "dog"]}
