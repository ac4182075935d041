import subprocess
import sys

import pytest

from w2vgui.core.child import run_in_child

# As pythonw starts a program. The box is the system's, so its text goes to a file.
WITHOUT_TERMINAL = """
import sys, warnings
from pathlib import Path
from w2vgui.cli import main, window, windowless

sys.stdin = sys.stdout = sys.stderr = None
folder = Path(sys.argv[1])
windowless.log_path = lambda: folder / "logs" / "errors.log"
windowless._show_box = lambda text: (folder / "box").write_text(text, "utf-8")
{}
sys.exit(main.main(sys.argv[2:]))
"""


def start(folder, preparation, *arguments):
    """The exit code, the text of any box, and the log."""
    code = subprocess.call([sys.executable, "-c", WITHOUT_TERMINAL.format(preparation), folder, *arguments])
    box = folder / "box"
    return code, box.exists() and box.read_text("utf-8"), (folder / "logs" / "errors.log").read_text("utf-8")


def test_a_failure_at_start_up_is_shown_and_logged(tmp_path):
    code, box, log = start(tmp_path, "window.display_problem = str; sys.modules['PySide6'] = None")
    assert code == 1
    for text in (box, log):
        assert "ModuleNotFoundError" in text and "Python 3" in text
    assert "errors.log" in box


def test_a_missing_file_is_named_in_a_box(tmp_path):
    assert "Can't read José.w2v" in start(tmp_path, "", "José.w2v")[1]


def test_printing_and_warning_do_no_harm(tmp_path):
    code, box, log = start(tmp_path, "window.run = lambda _: (print('é'), warnings.warn('遅い'))")
    assert (code, box) == (0, False)
    assert "遅い" in log


def test_a_fault_in_a_child_process_keeps_its_traceback():
    with pytest.raises(TypeError) as caught:
        run_in_child(divmod, 1)
    assert "Traceback" in caught.value.__notes__[0]
