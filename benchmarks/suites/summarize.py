"""The one summary that a peer has too."""

import numpy as np
from scipy.sparse.linalg import svds

import tiekit as tk
from benchmarks.harness import Benchmark, Entry

RANK = 10

BENCHMARKS = [
    Benchmark(
        "low rank",
        ["ca-HepTh", "wiki-Vote", "email-Enron", "grid-70"],
        {
            "tiekit": Entry(lambda g: tk.summarize.low_rank(g, RANK), lambda fit, net: fit.values),
            "scipy": Entry(
                lambda a: svds(a, RANK, tol=1e-6, random_state=0),
                lambda found, net: np.sort(found[1])[::-1],
            ),
        },
    )
]
