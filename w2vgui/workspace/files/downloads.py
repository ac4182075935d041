"""The files that the start screen offers. Nothing else in the window uses the network unasked."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from w2vgui.core.errors import W2VError
from w2vgui.core.files import atomic_write
from w2vgui.core.progress import Progress
from w2vgui.workspace.workspace import Workspace

_BLOCK = 1 << 16
_TIMEOUT = 30


@dataclass(frozen=True)
class Download:
    title: str
    description: str
    url: str
    size: int
    algorithm: str
    checksum: str

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc

    @property
    def path(self) -> Path:
        return platformdirs.user_data_path("w2vgui", appauthor=False) / "downloads" / self.url.rsplit("/")[-1]

    @property
    def is_here(self) -> bool:
        return self.path.is_file() and self.path.stat().st_size == self.size


def _glove(dim: int, size: int, checksum: str) -> Download:
    name = f"glove-wiki-gigaword-{dim}"
    url = f"https://github.com/RaRe-Technologies/gensim-data/releases/download/{name}/{name}.gz"
    return Download(f"GloVe {dim}d", f"Ready-made vectors with {dim} dimensions.", url, size, "md5", checksum)


DOWNLOADS = (
    Download(
        "text8",
        "17 million words of Wikipedia, to train on.",
        "https://mattmahoney.net/dc/text8.zip",
        31_344_016,
        "sha256",
        "a6640522afe85d1963ad56c05b0ede0a0c000dddc9671758a6cc09b7a38e5232",
    ),
    _glove(50, 69_182_535, "c289bc5d7f2f02c6dc9f2f9b67641813"),
    _glove(100, 134_300_434, "40ec481866001177b8cd4cb0df92924f"),
)


def fetch(download: Download, progress: Progress) -> Path:
    """The file appears only once it is whole and its checksum is right."""
    import ssl
    from http.client import HTTPException
    from urllib.request import urlopen

    import truststore

    if download.is_here:
        return download.path
    download.path.parent.mkdir(parents=True, exist_ok=True)
    digest, size = hashlib.new(download.algorithm, usedforsecurity=False), 0
    # The system's certificates, since Python may have none of its own on macOS.
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    with atomic_write(download.path) as file:
        try:
            with urlopen(download.url, timeout=_TIMEOUT, context=context) as response:
                while size <= download.size and (block := response.read1(_BLOCK)):
                    size += len(block)
                    digest.update(block)
                    file.write(block)
                    progress(f"{size / 1e6:.0f} of {download.size / 1e6:.0f} MB", size / download.size)
        except (OSError, HTTPException) as error:
            raise W2VError(f"Can't download {download.url}: {getattr(error, 'reason', error)}.") from error
        if size < download.size:
            raise W2VError(f"The download of {download.url} was cut short. Try again.")
        if digest.hexdigest() != download.checksum:
            raise W2VError(f"{download.url} is not the expected file: its checksum differs. It was not kept.")
    return download.path


def fetch_and_open(workspace: Workspace, download: Download) -> None:
    if not workspace.jobs.running(download.url):
        workspace.jobs.start(
            download.url,
            f"Downloading {download.title}",
            lambda progress: fetch(download, progress),
            lambda path: workspace.open([path]),
        )
