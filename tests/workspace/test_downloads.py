"""Every download here comes from a server that the test itself starts, on the loopback address."""

import hashlib
import threading
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from w2vgui.core.errors import Cancelled, W2VError
from w2vgui.core.progress import silent
from w2vgui.workspace.files.downloads import Download, fetch, fetch_and_open


@pytest.fixture
def offered(short_story, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    server = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=short_story.parent)
    )
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    data = short_story.read_bytes()
    url = f"http://127.0.0.1:{server.server_port}/story.txt"
    yield Download("Story", "", url, len(data), "sha256", hashlib.sha256(data).hexdigest())
    server.shutdown()
    server.server_close()


def test_a_download_is_opened_and_fetched_only_once(offered, workspace, settle, short_story):
    fetch_and_open(workspace, offered)
    settle(workspace)
    assert len(workspace.corpus.tokens) == 4000
    short_story.unlink()
    assert fetch(offered, silent) == offered.path


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda good: {"checksum": "0" * 64}, "checksum"),
        (lambda good: {"size": good.size + 1}, "cut short"),
        (lambda good: {"url": good.url + ".gone"}, "not found"),
    ],
)
def test_a_bad_download_leaves_nothing(offered, change, cause):
    with pytest.raises(W2VError, match=cause):
        fetch(replace(offered, **change(offered)), silent)
    assert list(offered.path.parent.iterdir()) == []


def test_a_cancelled_download_leaves_nothing(offered):
    def cancel(stage, share):
        assert 0 < share <= 1
        raise Cancelled

    with pytest.raises(Cancelled):
        fetch(offered, cancel)
    assert list(offered.path.parent.iterdir()) == []
