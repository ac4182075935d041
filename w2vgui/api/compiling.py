"""Compiles the kernels before anyone waits for them: during set-up, and behind the start screen."""

from concurrent.futures import ThreadPoolExecutor

from w2vgui.core.progress import Progress, silent
from w2vgui.corpus import compiled_scanner
from w2vgui.maps import compiling as map_kernels
from w2vgui.training import compiling as trainer
from w2vgui.training.defaults import available_cores


def compile_ahead(progress: Progress = silent) -> None:
    """Whatever the cache lacks, in child processes side by side."""
    with ThreadPoolExecutor(available_cores(), "compiling") as pool:
        list(pool.map(lambda part: part.compile_aside(progress), (trainer, map_kernels, compiled_scanner)))
