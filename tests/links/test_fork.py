"""OpenMP's threads do not survive a fork, so no default learner may start them."""

import os
import subprocess
import sys

SCRIPT = """
import os, signal, sys
import numpy as np
import tiekit as tk

g = tk.datasets.karate()
x, signs = tk.core_number(g), np.arange(g.num_edges) % 2 * 2 - 1


def learn():
    return np.concatenate([
        tk.links.cardinality(g, x).expected,
        tk.links.gains(g, seed=0).expected,
        tk.links.train(g, seed=0).top().scores,
        tk.links.edge_sign(g, signs, np.arange(g.num_edges) % 3 > 0).values,
        tk.classify.collective(g, "club", range(0, 34, 3), x, seed=0).probabilities[:, 0],
    ])


before = learn()
if os.fork() == 0:
    signal.alarm(30)
    os._exit(0 if np.allclose(learn(), before) else 1)
sys.exit(os.wait()[1] != 0)
"""


def test_the_learners_work_in_a_forked_child():
    environment = os.environ | {"OMP_NUM_THREADS": "3"}
    done = subprocess.run([sys.executable, "-c", SCRIPT], env=environment, timeout=100)
    assert done.returncode == 0
