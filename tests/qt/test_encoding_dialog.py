import pytest
from PySide6.QtWidgets import QDialog


@pytest.mark.parametrize(
    ("saved", "encoding"),
    [("un café très chaud".encode("cp1252"), "cp1252"), ("un café très chaud".encode() + b"\x92", "utf-8")],
)
def test_a_file_that_is_not_utf8_asks_for_its_encoding(window, qtbot, tmp_path, saved, encoding):
    path = tmp_path / "old.txt"
    path.write_bytes(saved)
    window.workspace.open([path])
    qtbot.waitUntil(lambda: window.findChild(QDialog) is not None, timeout=60_000)
    dialog = window.findChild(QDialog)
    dialog.encoding.setCurrentIndex(dialog.encoding.findData(encoding))
    assert dialog.preview.text().startswith("café très")
    dialog.ok.click()
    qtbot.waitUntil(lambda: window.workspace.corpus is not None, timeout=60_000)
    assert window.workspace.corpus.passage_words(0) == ["un", "café", "très", "chaud"]
