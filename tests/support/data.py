"""The real networks in the folder that TIEKIT_DATA names."""

import functools
import os
from pathlib import Path

import numpy as np
import pytest

import tiekit as tk

FOLDER = Path(os.environ.get("TIEKIT_DATA", Path(__file__).parents[3] / "shared" / "data"))


def data_path(name):
    if not FOLDER.is_dir():
        reason = f"no data folder at {FOLDER}; set TIEKIT_DATA"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return FOLDER / name


@functools.cache
def real_graph(name, directed=False):
    """Read a list of integer pairs with NumPy, so that no reader of ours is involved."""
    edges = np.loadtxt(data_path(name), dtype=np.int64, comments=("#", "%"), usecols=(0, 1))
    return tk.Graph.from_edges(edges, directed=directed)


def graphalytics_graph(name, directed):
    """Read an input of the Graphalytics suite: adjacency lines, or a pair of .v and .e files."""
    path = data_path(f"graphalytics/{name}")
    if path.exists():
        lines = [[int(word) for word in line.split()] for line in path.read_text().splitlines()]
        lines = [line for line in lines if line]
        edges, weight = [(line[0], v) for line in lines for v in line[1:]], None
        ids = [v for line in lines for v in line]
    else:
        table = np.loadtxt(f"{path}.e")
        edges, weight = table[:, :2].astype(int), table[:, 2]
        ids = np.loadtxt(f"{path}.v", dtype=int)
    g = tk.Graph.from_edges(edges, directed=directed, weight=weight, num_nodes=max(ids) + 1)
    return g.subgraph(ids)


def graphalytics_output(name, g):
    lines = data_path(f"graphalytics/{name}").read_text().splitlines()
    values = {int(node): float(value) for node, value in (line.split() for line in lines if line)}
    return np.array([values[label] for label in g.labels.tolist()])
