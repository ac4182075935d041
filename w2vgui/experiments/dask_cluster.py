"""Runs on a Dask cluster, with its failures put into words."""

import asyncio
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import w2vgui
from w2vgui.core.errors import W2VError
from w2vgui.core.extras import how_to_add
from w2vgui.core.progress import Progress, silent

CONNECT_SECONDS = 3
WORKER_SECONDS = 10


@contextmanager
def cluster_runs(
    address: str, work: Callable[..., Any], shared: Any, tasks: Sequence[Any], progress: Progress
) -> Iterator[dict[Future[Any], int]]:
    """Submits every task, and gives each one's future with its position."""
    with _connect(address) as client:
        from distributed import KilledWorker

        try:
            _check_workers(client, address, progress)
            # A task's result, unlike scattered data, is made again if the workers that held it die.
            # Each worker fetches it once, and keeps it for all of its runs.
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                remote = client.submit(_same, shared, pure=False)
            executor = client.get_executor(pure=False)
            yield {executor.submit(work, remote, task, silent): at for at, task in enumerate(tasks)}
        except KilledWorker as error:
            raise W2VError(
                f"One run killed every worker of {address} that tried it. They may have too little memory."
            ) from error
        except (CancelledError, OSError) as error:
            raise W2VError(f"The connection to the scheduler at {address} was lost.") from error


def check_scheduler(address: str | None, progress: Progress = silent) -> None:
    """For work that has slow steps of its own before the first run."""
    if address:
        with cluster_runs(address, _same, None, (), progress):
            pass


def _same(shared: Any) -> Any:
    return shared


def _connect(address: str) -> Any:
    try:
        from distributed import Client
        from distributed.comm import get_address_host_port
    except ImportError as error:
        raise W2VError(f"A cluster needs Dask. {how_to_add('distributed')}") from error
    try:
        host, port = get_address_host_port(address)
        if not host or not 0 < port < 2**16:  # Dask would fill in its own choice, or keep trying
            raise ValueError(address)
        with ThreadPoolExecutor(1) as thread:  # in a notebook, this thread has an event loop already
            thread.submit(asyncio.run, _greet(address)).result()
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (ValueError, TypeError, NotImplementedError) as error:
        raise W2VError(f"{address!r} is not a scheduler's address, such as tcp://127.0.0.1:8786.") from error
    except OSError as error:
        raise W2VError(
            f"No Dask scheduler answered at {address} within {CONNECT_SECONDS} seconds. "
            "Check the address, and that `dask scheduler` is running there."
        ) from error


async def _greet(address: str) -> None:
    """Dask's own timeout doesn't cover its handshake, so it would wait for ever on another program's port."""
    from distributed import Security, rpc

    async with rpc(address, connection_args=Security().get_connection_args("client")) as scheduler:
        try:
            identity = await asyncio.wait_for(scheduler.identity(), CONNECT_SECONDS)
        except Exception as error:  # whatever answered, it doesn't speak Dask
            raise ConnectionError(address) from error
    if identity.get("type") != "Scheduler":
        raise ConnectionError(address)


def _check_workers(client: Any, address: str, progress: Progress) -> None:
    """Without this, an empty cluster would wait for ever, and another version would give other vectors."""
    deadline = time.monotonic() + WORKER_SECONDS
    while not client.nthreads():
        if time.monotonic() > deadline:
            raise W2VError(f"The scheduler at {address} has no workers. Start one with `dask worker`.")
        progress("Waiting for a worker", 0.0)
        time.sleep(0.1)
    for worker, version in client.run(_version, on_error="return").items():
        # A worker that has just died is the scheduler's business.
        if version != w2vgui.__version__ and not isinstance(version, OSError):
            raise W2VError(f"Install w2vgui {w2vgui.__version__} on the worker at {worker}.")


def _version() -> str:
    return w2vgui.__version__
