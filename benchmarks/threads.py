"""How the main kernels scale with threads. Every count must give the same bits."""

import pickle
import time

import numpy as np

import tiekit as tk
from benchmarks import inputs
from tiekit.base.machine import default_threads

WORK = [
    ("betweenness", "email-Enron", lambda g, **how: tk.betweenness(g, **how)),
    ("with distances", "ca-HepTh", lambda g, **how: tk.betweenness(g, distance="length", **how)),
    ("closeness", "ego-twitter", lambda g, **how: tk.closeness(g, **how)),
    ("cascades", "email-Enron", lambda g, **how: tk.spread.simulate(g, range(50), seed=0, **how)),
    ("top links", "ego-twitter", lambda g, **how: tk.links.top(g, k=1000, **how)),
    ("PageRank", "ego-twitter", lambda g, **how: tk.pagerank(g, **how)),
    ("Leiden", "ego-twitter", lambda g, **how: tk.leiden(g, seed=0, **how).membership),
    ("PageRank", "skewed-10M", lambda g, **how: tk.pagerank(g, **how)),
    ("BFS", "skewed-10M", lambda g, **how: tk.distances(g, 0, **how)),
    ("triangles", "skewed-10M", lambda g, **how: tk.triangles(g, **how)),
    ("Leiden", "skewed-10M", lambda g, **how: tk.leiden(g, seed=0, **how).membership),
]


def timed(work, g, threads):
    start = time.perf_counter()
    result = work(g, threads=threads)
    return time.perf_counter() - start, pickle.dumps(result)


if __name__ == "__main__":
    counts = [2**i for i in range(default_threads().bit_length())]
    print(f"| Work | Network | 1 thread | {' | '.join(map(str, counts[1:]))} |")
    print("|---" * (len(counts) + 2) + "|")
    for title, name, work in WORK:
        net = inputs.network(inputs.available([name])[0])
        g = tk.Graph.from_edges(net.edges).with_edge_data(length=net.lengths)
        runs = [[timed(work, g, threads) for _ in range(3)] for threads in counts]
        assert len({bits for row in runs for _, bits in row}) == 1
        best = np.array([min(row)[0] for row in runs])
        gains = " | ".join(f"{gain:.1f}x" for gain in best[0] / best[1:])
        print(f"| {title} | {net.name} | {best[0] * 1e3:,.0f} ms | {gains} |", flush=True)
