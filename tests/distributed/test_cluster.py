import json
import os
import pickle
import signal
import time

import numpy as np
import pytest

import tiekit as tk
from distributed import Client, LocalCluster
from support.cli import tiekit
from support.contract import flatten
from support.graphs import random_graph


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        yield client


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def running(client):
    return sum(client.run(lambda dask_worker: len(dask_worker.active_threads)).values())


def tasks_run(client):
    return client.run(lambda dask_worker: dask_worker.state.executed_count)


CALLS = [
    ("betweenness", tk.betweenness, {"endpoints": True}),
    ("betweenness", tk.betweenness, {"distance": "weight", "samples": 300, "seed": 1}),
    ("edge_betweenness", tk.edge_betweenness, {}),
    ("closeness", tk.closeness, {}),
    ("harmonic", tk.harmonic, {"distance": "weight"}),
    ("top_links", tk.links.top, {"method": "jaccard", "k": 50}),
    ("top_links", tk.links.top, {"method": "preferential_attachment", "k": 50}),
    ("simulate", tk.spread.simulate, {"seeds": [1, 2, 3], "model": "lt", "seed": 1}),
    ("epidemic", tk.spread.epidemic, {"seeds": [1], "beta": 0.4, "gamma": 1, "seed": 1}),
    ("maximize", tk.spread.maximize, {"k": 3, "seed": 1}),
]


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(("name", "local", "options"), CALLS)
def test_the_local_bits(client, name, local, options, directed):
    g = random_graph(700, 2500, directed=directed, weighted=True)
    before, seen = sum(tasks_run(client).values()), []
    found = getattr(tk.distributed, name)(g, client, progress=seen.append, **options)
    assert pickle.dumps(flatten(found)) == pickle.dumps(flatten(local(g, **options)))
    assert sum(tasks_run(client).values()) > before + 8
    assert seen[-1] == 1


@pytest.mark.parametrize("arcs", ["none", "one way", "both ways"])
@pytest.mark.parametrize("method", ["jaccard", "preferential_attachment"])
def test_links_across_two_modes(client, method, arcs):
    people, events = np.random.default_rng(0).integers(0, [[90], [40]], (2, 300))
    ends = np.column_stack([people, events + 90])
    ends[:100] = ends[:100, ::-1] if arcs == "both ways" else ends[:100]
    nodes = {"id": np.arange(130), "bipartite": (np.arange(130) >= 90).astype(int)}
    edges = {"source": ends[:, 0], "target": ends[:, 1]}
    g = tk.Graph.from_frame(edges, directed=arcs != "none", nodes=nodes)
    assert g.two_mode
    for k in (20, 3000):
        before = sum(tasks_run(client).values())
        found = tk.distributed.top_links(g, client, method, k)
        assert list(found) == list(tk.links.top(g, method, k))
        assert sum(tasks_run(client).values()) > before + 8


def test_more_links_than_score_above_zero_and_an_empty_graph(client):
    g = random_graph(40, 15)
    assert list(tk.distributed.top_links(g, client, k=200)) == list(tk.links.top(g, k=200))
    assert tk.distributed.betweenness(tk.Graph.from_edges([]), client).tolist() == []


def test_killing_a_worker_changes_nothing(client):
    g = random_graph(12_000, 50_000)
    victims = [next(iter(client.run(os.getpid).values()))]

    def kill_one(done):
        if 0 < done < 1 and victims:
            os.kill(victims.pop(), signal.SIGKILL)

    found = tk.distributed.betweenness(g, client, progress=kill_one)
    assert not victims
    np.testing.assert_array_equal(found, tk.betweenness(g))
    client.wait_for_workers(2)


def test_ctrl_c_cancels_even_the_running_tasks(client):
    g = random_graph(400_000, 1_200_000)

    def interrupt(done):
        if running(client) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tk.distributed.betweenness(g, client, progress=interrupt)
    # Left alone, each of these tasks would run for minutes.
    wait_until(lambda: running(client) == 0 and not any(client.processing().values()))


def test_bad_arguments(client):
    g = tk.datasets.karate()
    with pytest.raises(TypeError, match="Client"):
        tk.distributed.betweenness(g, "tcp://scheduler")
    with pytest.raises(ValueError, match="cannot be shared out"):
        tk.distributed.top_links(g, client, "simrank")
    with pytest.raises(KeyError, match="wieght"):
        tk.distributed.closeness(g, client, distance="wieght")


def test_the_command_line(client):
    before = sum(tasks_run(client).values())
    shared = tiekit("analyze", "--json", "--scheduler", client.scheduler.address)
    assert sum(tasks_run(client).values()) > before
    assert json.loads(shared) == json.loads(tiekit("analyze", "--json"))
