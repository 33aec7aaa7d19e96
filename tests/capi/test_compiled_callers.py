import os
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np
import pytest

import tiekit as tk

EXAMPLE = Path(__file__).parents[2] / "examples" / "cython_extension"


def build(folder, flags):
    shutil.copytree(EXAMPLE, folder, dirs_exist_ok=True)
    command = [sys.executable, "setup.py", "build_ext", "--inplace", "--force"]
    done = subprocess.run(
        command, cwd=folder, env=os.environ | {"CFLAGS": flags}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


def test_the_example_extension(tmp_path, monkeypatch):
    build(tmp_path, "-O0 -DTIEKIT_API_MAJOR=99")
    command = [sys.executable, "-c", "import neighbor_rank"]
    stale = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert stale.returncode == 1
    assert "ImportError: this extension was built for tiekit's C interface 99.0" in stale.stderr

    build(tmp_path, "-O0")
    monkeypatch.syspath_prepend(tmp_path)
    from neighbor_rank import neighbor_rank, profile

    g = tk.datasets.florentine_families()
    np.testing.assert_allclose(neighbor_rank(g), g.to_scipy() @ tk.pagerank(g))
    expected = (
        tk.distances(g, g.labels[0]),
        tk.betweenness(g),
        tk.components(g),
        tk.leiden(g, seed=7),
    )
    np.testing.assert_array_equal(profile(g, g.num_nodes), expected)
    with pytest.raises(ValueError, match="out has 3 places"):
        profile(g, 3)
    with pytest.raises(TypeError, match="tiekit Graph"):
        profile("a graph", 3)


def test_arrays_are_shared_and_outlive_the_graph():
    g = tk.datasets.les_miserables()
    strength, matrix = tk.strength(g), g.to_scipy(copy=False)
    indptr, indices, data = g.to_csr()
    assert np.shares_memory(matrix.indices, indices)
    assert np.shares_memory(matrix.data, data)
    assert not np.shares_memory(g.to_scipy().data, data)
    with pytest.raises(ValueError, match="WRITEABLE"):
        indices.flags.writeable = True
    del g

    @numba.njit
    def row_sums(indptr, data):
        return [data[indptr[v] : indptr[v + 1]].sum() for v in range(len(indptr) - 1)]

    assert row_sums(indptr, data) == strength.tolist() == matrix.sum(axis=1).tolist()
