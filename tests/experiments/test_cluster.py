"""On a real cluster of separate processes, which these tests start on loopback with no dashboard."""

import logging
import os
import socket

import numpy as np
import psutil
import pytest

import w2vgui
from w2vgui.core.errors import Cancelled
from w2vgui.experiments import dask_cluster as cluster_module
from w2vgui.experiments.stability import resampled_runs
from w2vgui.training.defaults import choose_settings

distributed = pytest.importorskip("distributed")


def start_cluster(workers):
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        # Even with no dashboard, the scheduler serves a health page, by default on every interface.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        silence_logs=logging.CRITICAL,
    )


@pytest.fixture(scope="module")
def cluster():
    with start_cluster(2) as started:
        yield started


def test_it_listens_on_loopback_only(cluster):
    port = cluster.scheduler.port
    if os.name == "nt" and any(
        (c.laddr.port, c.status, c.pid) == (port, "LISTEN", 0) for c in psutil.net_connections()
    ):
        pytest.skip("Wine doesn't say which process owns a listening socket")
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    listening = {c.laddr.ip for each in processes for c in each.net_connections() if c.status == "LISTEN"}
    assert listening == {"127.0.0.1"}


def test_sweeps_give_the_local_results(cluster, sample_corpus):
    sweeps = []
    for scheduler in (None, cluster.scheduler_address):
        sweeps.append(w2vgui.sweep(sample_corpus, {"dim": [8, 16]}, epochs=1, scheduler=scheduler))
    for here, there in zip(*sweeps, strict=True):
        assert np.array_equal(here.snapshot.inputs, there.snapshot.inputs)
        assert here.scores == there.scores


def test_the_corpus_goes_to_each_worker_once(cluster, sample_corpus):
    with distributed.Client(cluster, set_as_default=False) as client:
        client.run(lambda dask_worker: dask_worker.transfer_incoming_log.clear())
        w2vgui.stability(sample_corpus, 8, epochs=1, blend=1, scheduler=cluster.scheduler_address)
        fetched = client.run(lambda dask_worker: len(dask_worker.transfer_incoming_log))
    assert sum(fetched.values()) <= 1  # one gets it from the scheduler, and the other from that one


def test_no_run_is_lost_when_a_worker_is_killed(cluster, sample_corpus):
    settings = choose_settings(sample_corpus.tokens, epochs=3, blend=1)
    with distributed.Client(cluster, set_as_default=False) as client:
        pids = client.run(os.getpid)
        runs = resampled_runs(sample_corpus, settings, 10, cluster.scheduler_address)
        next(runs)
        busiest = max(client.processing().items(), key=lambda item: len(item[1]))
        assert busiest[1], "it must die with runs in hand"
        psutil.Process(pids[busiest[0]]).kill()
        *_, there = runs
    *_, here = resampled_runs(sample_corpus, settings, 10)
    assert np.array_equal(here.replicates.tables, there.replicates.tables)


def test_cancelling_leaves_the_cluster_usable(cluster, sample_corpus):
    def impatient(stage, share):
        if share:
            raise Cancelled

    with pytest.raises(Cancelled):
        w2vgui.stability(
            sample_corpus, 200, epochs=1, blend=1, scheduler=cluster.scheduler_address, progress=impatient
        )
    assert w2vgui.stability(sample_corpus, 2, epochs=1, scheduler=cluster.scheduler_address).runs == 2


def test_a_worker_or_a_web_page_is_not_taken_for_the_scheduler(cluster, sample_corpus, monkeypatch):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 0.5)
    page = f"127.0.0.1:{cluster.scheduler.http_server.port}"
    for address in (page, cluster.workers[0].address):
        with pytest.raises(w2vgui.W2VError, match="No Dask scheduler answered"):
            w2vgui.stability(sample_corpus, 2, epochs=1, blend=1, scheduler=address)


def test_a_scheduler_that_goes_away(sample_corpus):
    with start_cluster(1) as doomed:
        settings = choose_settings(sample_corpus.tokens, epochs=1, blend=1)
        runs = resampled_runs(sample_corpus, settings, 200, doomed.scheduler_address)
        next(runs)
    with pytest.raises(w2vgui.W2VError, match="was lost"):
        list(runs)


def test_a_scheduler_with_no_workers(sample_corpus, monkeypatch):
    monkeypatch.setattr(cluster_module, "WORKER_SECONDS", 0.2)
    with start_cluster(0) as empty, pytest.raises(w2vgui.W2VError, match="has no workers"):
        w2vgui.stability(sample_corpus, 2, epochs=1, blend=1, scheduler=empty.scheduler_address)


@pytest.mark.parametrize("is_listening", [False, True], ids=["refusing", "silent"])
def test_an_unreachable_scheduler_gets_one_clear_message(cli, monkeypatch, is_listening):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 0.5)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if is_listening:
            ours.listen()
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        outcome = cli("sweep", "sample:grammar", "--set", "dim=4", "--scheduler", address)
    assert outcome.code == 1
    assert f"No Dask scheduler answered at {address}" in outcome.err
    assert "Traceback" not in outcome.err
