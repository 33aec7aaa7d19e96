"""Build 100 million edges from an int32 array, run the main kernels, and report peak memory."""

import resource
import sys
import time

import numpy as np

import tiekit as tk

NODES, EDGES, GROUP = 5_000_000, 100_000_000, 500


def planted_edges():
    """Skewed degrees, four ties in five inside groups, and ids in no helpful order."""
    rng = np.random.default_rng(0)
    name = rng.permutation(NODES).astype(np.int32)
    edges = np.empty((EDGES, 2), dtype=np.int32)
    for part in np.split(edges, 100):
        first, far = (NODES * rng.random((2, len(part))) ** 1.5).astype(np.int64)
        near = first // GROUP * GROUP + rng.integers(0, GROUP, len(part))
        part[:, 0] = name[first]
        part[:, 1] = name[np.where(rng.random(len(part)) < 0.8, near, far)]
    return edges


def timed(title, work):
    start = time.perf_counter()
    result = work()
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 2**30
    print(f"{title:<10}{time.perf_counter() - start:7.2f} s, peak {peak:.2f} GiB", flush=True)
    return result


if __name__ == "__main__":
    edges = timed("input", planted_edges)
    g = timed("build", lambda: tk.Graph.from_edges(edges))
    timed("PageRank", lambda: tk.pagerank(g))
    timed("BFS", lambda: tk.distances(g, 0))
    print(g, timed("Leiden", lambda: tk.leiden(g, seed=0)), sep="\n")
