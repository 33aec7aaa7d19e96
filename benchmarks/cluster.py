"""Exact betweenness on two one-thread Dask workers, beside two local threads; and the overheads."""

import time

import numpy as np

import tiekit as tk
from benchmarks import inputs
from distributed import Client, LocalCluster
from tiekit.base.jobs import ELSEWHERE
from tiekit.distributed.parcel import pack


def best_of_three(work):
    times = []
    for _ in range(3):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def overheads(job, first, last, run):
    part = job.run(first, last, run)
    merging, _ = best_of_three(lambda: job.merge([part] * 16))
    print(f"the job is {len(pack(job)) / 1e6:.1f} MB, and a part {part.nbytes / 1e6:.2f} MB")
    print(f"merging takes {merging / 16 * 1e3:.2f} ms a part")
    return part


if __name__ == "__main__":
    net = inputs.network(inputs.available(["email-Enron"])[0])
    g = tk.Graph.from_edges(net.edges)
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        local, expected = best_of_three(lambda: tk.betweenness(g, threads=2))
        shared, found = best_of_three(lambda: tk.distributed.betweenness(g, client))
        idle, _ = best_of_three(lambda: tk.distributed.betweenness(g, client, samples=256, seed=0))
    np.testing.assert_array_equal(found, expected)
    print(
        f"{net.name}: two threads {local:.2f} s, two workers {shared:.2f} s: {shared / local:.2f}x"
    )
    print(f"sending the graph and running 16 tasks of one batch each takes {idle * 1e3:.0f} ms")
    ELSEWHERE.set(overheads)
    tk.betweenness(g)
