"""What holds for every command: its flags, its messages, what it loads and what it never overwrites."""

import subprocess
import sys

import pytest

import w2vgui
from w2vgui.cli.main import COMMANDS, _expanded
from w2vgui.project.loading import load_project

TEXT = "".join(f"the {a} saw a {b} by the mill\n" for a in ("cat", "dog", "hen") for b in ("fox", "owl")) * 30


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text(TEXT)
    model = w2vgui.train("a.txt", epochs=1)
    model.project.sections.update(timeline=[], lists={})
    model.save("a.w2v")
    return tmp_path


@pytest.mark.parametrize("command", ["vocab", "train", "stability", "compare", "sweep", "passages", "why"])
def test_every_command_that_reads_a_corpus_takes_its_flags(cli, capsys, command):
    with pytest.raises(SystemExit):
        cli(command, "--help")
    shown = capsys.readouterr().out
    assert all(flag in shown for flag in ("--column", "--where", "--encoding", "--phrases", "--min-count"))


@pytest.mark.parametrize(
    ("line", "also_unused"),
    [
        ("query a.w2v cat", "numba"),
        ("export a.w2v v.txt", "numba"),
        ("evaluate a.w2v", "numba"),
        ("step --v 1,0 --u 0,1 --noise -1,0", "numba"),
        ("train a.txt -o b.w2v --epochs 1", "scipy.stats"),
        ("why a.w2v cat dog", "scipy.stats"),
        ("stability a.txt --word cat --runs 2 --epochs 1", "distributed"),
    ],
)
def test_commands_that_draw_nothing_load_nothing_heavy(line, also_unused):
    code = f"import sys, w2vgui.cli.main as m; assert m.main({line.split()}) == 0; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8", check=True)
    assert not {"PySide6", "sklearn", "matplotlib", also_unused} & set(done.stdout.split())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("trian a.txt -o b.w2v", "Did you mean the command train?"),
        ("train sample:grammar -o a.txt", "a.txt: it exists, and is not a project"),
        ("sweep sample:grammar --set dim=8 -o a.txt", "a.txt: it exists, and is not a project"),
        ("sweep a.txt --set dim=8 --plot p.jpg", "must end in .png or .svg"),
        ("export a.w2v b.w2v", ".w2v is for projects"),
        ("export a.w2v b.xlsx", "can't be exported as .xlsx"),
        ("stability a.w2v --word cat --phrases", "--phrases applies only to reading a corpus"),
        ("passages a.txt cat --min-count 61", "None of these words occurs 61 times"),
    ],
)
def test_a_mistake_gets_one_message_before_any_work(cli, folder, line, message):
    outcome = cli(*line.split())
    assert (outcome.code, outcome.out) == (1, "")
    assert message in outcome.err
    assert (folder / "a.txt").read_text() == TEXT


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("stability a.txt --word cat --scheduler tcp://", "not a scheduler's address"),
        ("report a.w2v -o r.html --scheduler tcp://", "not a scheduler's address"),
        ("stability a.txt --word cat --runs 1", "from 2 to 1,000"),
        ("stability a.txt --word cat -n 0", "at least 1"),
        ("report a.w2v -o r.html --runs 1", "from 2 to 1,000"),
        ("sweep a.txt --set dim=8 --sort analogys", "not one of the runs' measures"),
        ("sweep a.txt --set dim=8 --benchmark a.txt", "not a benchmark"),
        ("sweep a.txt --set dim=8 --plot p.jpg", "must end in"),
        ("compare a.txt b.txt", "Can't read b.txt"),
        ("compare a.txt a.txt --dim 0", "Dimension"),
        ("compare a.txt a.txt --controls -1", "controls"),
        ("compare a.txt a.txt --plot p.jpg", "must end in"),
        ("score a.txt cat -n -1", "at least 0"),
        ("senses a.txt cat -o s.pdf", "must end in"),
        ("passages a.txt cat -o p.xlsx", "Can't write p.xlsx"),
    ],
)
def test_a_wrong_argument_is_refused_before_the_text_is_read(cli, monkeypatch, line, message):
    monkeypatch.setattr("w2vgui.corpus.reading.gather", lambda *_: pytest.fail("the text was read"))
    outcome = cli(*line.split())
    assert (outcome.code, outcome.out) == (1, "")
    assert message in outcome.err


@pytest.mark.parametrize(
    "line",
    [
        "senses dated.csv cta",
        "score dated.csv cat --by cta",
        "score dated.csv cta",
        "search dated.csv cta",
        "trend dated.csv cat --toward cta",
    ],
)
def test_a_mistyped_word_or_column_costs_no_training(cli, folder, monkeypatch, line):
    rows = (f"{1900 + number},{text}\n" for number, text in enumerate(TEXT.splitlines()))
    (folder / "dated.csv").write_text("year,text\n" + "".join(rows))
    monkeypatch.setattr("w2vgui.training.trainer.train", lambda *_, **__: pytest.fail("it trained"))
    outcome = cli(*line.split())
    assert outcome.code == 1 and "cta" in outcome.err


def test_python_tries_the_scheduler_before_it_trains(monkeypatch):
    monkeypatch.setattr("w2vgui.training.trainer._Trainer", lambda *_: pytest.fail("it trained"))
    with pytest.raises(w2vgui.W2VError, match="not a scheduler's address"):
        w2vgui.stability("a.txt", scheduler="tcp://")


def test_axes_reads_neither_one_document_nor_a_long_text_for_its_warning(cli, monkeypatch):
    w2vgui.train(w2vgui.read_texts([TEXT, TEXT]), epochs=1).save("two.w2v")
    monkeypatch.setattr("w2vgui.api.model.find_corpus", lambda *_: pytest.fail("the text was read"))
    assert cli("axes", "a.w2v", "-x", "cat - dog").err == ""
    monkeypatch.setattr("w2vgui.cli.axes._MOST_WORDS_READ", 100)
    assert "--corpus" in cli("axes", "two.w2v", "-x", "cat - dog").err


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("w.txt", "dog\r\n\r\nhen\r\n"),
        ("w.txt", "dog, hen\n"),
        ("w.txt", "dog\t60\nhen\t60\n"),
        ("w.csv", "dog\nhen\n"),
        ("w.csv", '"dog",\n"hen",\n'),
        ("w.csv", "word,cosine\ndog,0.5\nhen,0.25\n"),
        ("w.CSV", "Farm animals\n\nid;Word;remark\n1;dog;fox\n;;\n2;hen;owl\n"),
    ],
)
def test_a_list_of_words_is_read_alike_wherever_it_is_given(cli, folder, name, text):
    (folder / name).write_bytes(text.encode("utf-8-sig"))
    for line in ("query a.w2v cat --within", "axes a.w2v -x cat --words-from"):
        outcome = cli(*line.split(), name)
        assert sorted(row[0] for row in outcome.rows) == ["dog", "hen"]
        assert "no vector" not in outcome.err.lower()


def test_the_help_lists_each_command_and_a_usage_is_one_line(cli, capsys):
    def shown(*arguments):
        with pytest.raises(SystemExit, match="0"):
            cli(*arguments)
        return capsys.readouterr().out

    assert COMMANDS.keys() <= {line.split()[0] for line in shown("help").splitlines() if line}
    assert shown("help", "train").startswith("usage: w2vgui train CORPUS... -o OUT.w2v [options]\n\n")
    assert not [name for name in COMMANDS if "None" in shown(name, "--help").partition("\n")[0]]


def test_vocab_lists_a_model_s_words_without_its_text(cli, folder):
    counted = cli("vocab", "a.txt").rows
    (folder / "a.txt").unlink()
    cli("export", "a.w2v", "v.txt")
    assert cli("vocab", "a.w2v").rows == counted
    assert cli("vocab", "v.txt").rows == [[word, "0"] for word, _ in counted]
    assert "--phrases applies only" in cli("vocab", "a.w2v", "--list-phrases").err


def test_a_full_disk_is_told_in_words(cli, monkeypatch):
    def fill(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("w2vgui.cli.query.print_rows", fill)
    assert cli("query", "a.w2v", "cat").err == "w2vgui: No space left on device.\n"


def test_a_misspelt_flag_is_put_right(cli, capsys):
    with pytest.raises(SystemExit, match="2"):
        cli("query", "a.w2v", "cat", "--min_count", 3)
    assert "there is --min-count" in capsys.readouterr().err


def test_a_missing_argument_gets_one_line(cli, capsys):
    with pytest.raises(SystemExit, match="2"):
        cli("train", "a.txt")
    assert capsys.readouterr().err.count("\n") == 1


def test_the_projectors_numbers_are_not_taken_for_words(cli, folder):
    assert cli("export", "a.w2v", "-o", "v.tsv").code == 0
    assert cli("query", "v.tsv", "cat").code == 0
    (folder / "v_metadata.tsv").unlink()
    assert "numbers with no words" in cli("query", "v.tsv", "cat").err


def test_another_runs_checkpoint_is_kept(cli, folder):
    (folder / "b.checkpoint.w2v").write_bytes(b"cut off")
    assert cli("train", "a.txt", "-o", "b.w2v", "--epochs", 1).code == 0
    (folder / "a.w2v").rename("b.checkpoint.w2v")
    assert "kept as b.checkpoint.2.w2v" in cli("train", "a.txt", "-o", "b.w2v", "--epochs", 2).err
    assert (folder / "b.checkpoint.1.w2v").read_bytes() == b"cut off"
    assert w2vgui.load("b.checkpoint.2.w2v").snapshot.settings.epochs == 1


def test_a_moved_corpus_can_be_pointed_to(cli, folder):
    (folder / "elsewhere").mkdir()
    (folder / "a.txt").rename("elsewhere/b.txt")
    assert "new place (--corpus)" in cli("passages", "a.w2v", "cat").err
    assert cli("passages", "a.w2v", "cat", "--corpus", "elsewhere/b.txt", "-n", 1).rows[0][2] == "cat"


def test_only_the_named_sections_are_read():
    assert list(load_project("a.w2v", with_sections=["lists", "map"]).sections) == ["lists"]


def test_patterns_are_expanded_for_shells_that_leave_them(folder):
    (folder / "b.txt").touch()
    assert _expanded(["*.txt", "2", "*", "king", "*.csv"]) == ["a.txt", "b.txt", "2", "*", "king", "*.csv"]
