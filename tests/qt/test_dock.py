import subprocess
import sys
from pathlib import Path

DROP = """
import sys
from PySide6.QtCore import QSettings, QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from w2vgui.qt.app import open_window

QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.argv.pop(1))
window = open_window()
window.workspace.opening.opened.connect(lambda _: QApplication.exit())
window.workspace.told.connect(lambda _: QApplication.exit())
for url in [QUrl("about:blank"), *map(QUrl.fromLocalFile, sys.argv[1:])]:
    QApplication.postEvent(QApplication.instance(), QFileOpenEvent(url))
QApplication.exec()
print(*sorted(window.workspace.corpus.vocabulary.words))
window.shut_down()
"""


def test_files_dropped_on_the_dock_open_as_one_corpus(tmp_path):
    """In a process of its own, since this one's application is pytest's."""
    for name in ("tea", "cake"):
        (tmp_path / f"{name}.txt").write_text(f"we like {name}")
    command = [sys.executable, "-c", DROP, tmp_path, *tmp_path.glob("*.txt")]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.stdout.split() == ["cake", "like", "tea", "we"], done.stderr
