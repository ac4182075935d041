import pytest

from w2vgui.core.errors import W2VError
from w2vgui.lesson.company import CompanyExample
from w2vgui.lesson.examples import load_example, save_example
from w2vgui.lesson.pages import PAGES


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.key)
def test_every_page_can_be_saved(page, tmp_path):
    save_example(page.example_type(), tmp_path / "one.w2vlesson")
    assert load_example(tmp_path / "one.w2vlesson") == page.example_type()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_example_survives_a_text_editor(tmp_path, encoding):
    example, path = CompanyExample(text="café noir\nthé noir", window=4), tmp_path / "one.w2vlesson"
    save_example(example, path)
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert load_example(path) == example


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("{", "", "not a saved Lesson example"),
        ('"company"', '"chess"', "not a saved Lesson example"),
        ('"version": 1', '"version": 2', "newer"),
        ('"window": 2', '"window": 900', "from 1 to 5"),
        ('"window"', '"door"', "door"),
    ],
)
def test_a_damaged_example_is_refused_by_name(tmp_path, old, new, cause):
    path = tmp_path / "one.w2vlesson"
    save_example(CompanyExample(), path)
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(W2VError, match=rf"one\.w2vlesson.*{cause}"):
        load_example(path)
