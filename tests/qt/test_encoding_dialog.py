from PySide6.QtWidgets import QDialog


def test_a_stray_byte_asks_for_the_encoding(window, qtbot, tmp_path):
    path = tmp_path / "old.txt"
    path.write_bytes("un café très chaud".encode() + b"\x92")
    window.workspace.open([path])
    qtbot.waitUntil(lambda: window.findChild(QDialog) is not None, timeout=60_000)
    dialog = window.findChild(QDialog)
    assert dialog.preview.text().startswith("café très")
    dialog.ok.click()
    qtbot.waitUntil(lambda: window.workspace.corpus is not None, timeout=60_000)
    assert window.workspace.corpus.passage_words(0) == ["un", "café", "très", "chaud"]
