"""Runs the examples of the README and of each page in docs/, and follows their links.

A page runs from top to bottom in a folder of its own, which holds novel.txt, other.txt and novel.w2v. Its
Python blocks share their names. Of a shell block, the lines that start with `w2vgui ` are run.
"""

import re
import shlex
import shutil
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

import w2vgui
from w2vgui.cli.main import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def commands_in(block):
    """The arguments of each, and the file for its output. Those that open the window are left out."""
    for line in block.replace("\\\n", " ").splitlines():
        if line.startswith("w2vgui "):
            words = shlex.split(line, comments=True)[1:]
            end = next((at for at, word in enumerate(words) if word in ("|", ">")), len(words))
            if words and words[0] in COMMANDS and (words[0] != "demo" or "--no-window" in words):
                yield words[:end], words[end + 1] if words[end : end + 1] == [">"] else None


@pytest.fixture(scope="module")
def files(tmp_path_factory, sample_corpus):
    folder = tmp_path_factory.mktemp("docs")
    lines = [f"{sample_corpus.passage_text(p)}\n" for p in range(sample_corpus.tokens.passage_count)]
    (folder / "novel.txt").write_text("".join(lines[::2]), encoding="utf-8")
    (folder / "other.txt").write_text("".join(lines[1::2]), encoding="utf-8")
    w2vgui.train(folder / "novel.txt").save(folder / "novel.w2v")
    return folder


@each_page
def test_the_examples_run(page, files, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(files, tmp_path / "page"))
    names = {}
    for block in (token for token in tokens_of(page) if token.type == "fence"):
        if block.info == "python":
            exec(compile("\n" * (block.map[0] + 1) + block.content, page, "exec"), names)
        for arguments, output in commands_in(block.content) if block.info == "sh" else ():
            outcome = cli(*arguments)
            assert outcome.code == 0, f"w2vgui {shlex.join(arguments)}\n{outcome.err}"
            if output:
                Path(output).write_text(outcome.out, encoding="utf-8")


def anchors_of(page):
    tokens = tokens_of(page)
    titles = [tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links_of(page):
    inline = (child for token in tokens_of(page) for child in token.children or ())
    targets = filter(None, (child.attrGet("href") or child.attrGet("src") for child in inline))
    for link in map(urlsplit, targets):
        if not link.scheme:
            yield (page.parent / unquote(link.path)).resolve() if link.path else page, link.fragment


@each_page
def test_the_links_lead_somewhere(page):
    for target, anchor in links_of(page):
        assert target.exists()
        assert not anchor or anchor in anchors_of(target)


def test_the_readme_leads_to_every_page():
    assert not {page.resolve() for page in PAGES[1:]} - {target for target, _ in links_of(PAGES[0])}


def test_every_command_and_python_name_is_in_the_reference():
    text = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert not [name for name in COMMANDS if not re.search(rf"`w2vgui {name}\b", text)]
    assert not [name for name in w2vgui.__all__ if not re.search(rf"`{name}[(`]", text)]
