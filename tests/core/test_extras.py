from w2vgui.core import extras
from w2vgui.core.resources import DOCS


def test_pip_is_advised_only_where_there_is_one(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _: object())
    assert extras.how_to_add("pyarrow").endswith("pip install pyarrow")
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    assert "“Optional parts” on the manual's page “Installing”" in extras.how_to_add("pyarrow")
    page = (DOCS / "install.md").read_text("utf-8")
    assert page.startswith("# Installing\n") and "\n## Optional parts\n" in page
