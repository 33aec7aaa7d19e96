"""The networks that benchmarks run on, as plain arrays."""

import functools
import gzip
import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks import shapes

DATA = Path(os.environ.get("TIEKIT_DATA", Path(__file__).parents[2] / "shared" / "data"))


@dataclass(frozen=True)
class Network:
    """A simple graph on nodes 0 to n - 1, with a length for each edge."""

    name: str
    n: int
    edges: np.ndarray
    directed: bool
    lengths: np.ndarray
    #: Whether it counts towards the mean: a real social, citation or web graph.
    typical: bool


def _pairs(path, **options):
    return np.loadtxt(DATA / path, comments=("#", "%"), **{"usecols": (0, 1)} | options)


def _metis(path):
    with (gzip.open if path.endswith(".gz") else open)(DATA / path, "rt") as file:
        lines = [line for line in file if not line.startswith("%")][1:]
    return np.array([(u, int(v) - 1) for u, line in enumerate(lines) for v in line.split()])


def _read(path):
    import tiekit as tk

    return tk.read(DATA / path, directed=True if "digraph" in path else None).edges


def skewed(n, m):
    """Random ends whose degrees follow a power law, in shuffled order."""
    rng = np.random.default_rng(0)
    return rng.permutation(n)[(n * rng.random((m, 2)) ** 2.5).astype(np.int64)]


def planted(n, m, size):
    """Groups of one size, which hold five ties in six."""
    rng = np.random.default_rng(0)
    first, far = rng.integers(0, n, (2, m))
    second = np.where(rng.random(m) < 5 / 6, first // size * size + far % size, far)
    return rng.permutation(n)[np.stack([first, second], axis=1)]


def _karate():
    import tiekit as tk

    return tk.datasets.karate().edges


def _planted_ergm():
    import tiekit as tk

    people = tk.Graph.from_edges([], num_nodes=1000).with_node_data(group=np.arange(1000) % 4)
    model = "edges + nodematch(group) + gwesp(0.5)", [-5.4, 1.0, 0.6]
    sample = tk.models.ergm_simulate(people, *model, draws=1, graphs=True, burn_in=10**6, seed=0)
    return sample.graphs[0].edges


_COMMAS = {"delimiter": ",", "skiprows": 1}
# name: (rows, directed, typical). A third column holds real lengths.
# No code was tuned on these. Move one to REAL once any is.
HELD_OUT = {
    "dolphins": (lambda: _read("graphs/dolphins.gml"), False, True),
    "infectious": (lambda: _pairs("formats/konect/out.sociopatterns-infectious.gz"), False, True),
    "CollegeMsg": (lambda: _pairs("tasks/CollegeMsg.txt.gz"), True, True),
    "bitcoin-otc": (lambda: _pairs("tasks/soc-sign-bitcoinotc.csv.gz", delimiter=","), True, True),
}
REAL = {
    "jazz": (lambda: _metis("graphs/jazz.graph"), False, True),
    "arenas-email": (lambda: _pairs("graphs/out.arenas-email"), False, True),
    "email-Eu-core": (lambda: _pairs("tasks/email-Eu-core/email-Eu-core.txt"), True, True),
    "cora": (lambda: _pairs("tasks/cora/cora.cites", usecols=(1, 0)), True, True),
    "NetHEPT": (lambda: _pairs("tasks/NetHEPT.txt.gz", skiprows=1), True, True),
    "ca-GrQc": (lambda: _pairs("graphs/ca-GrQc.txt.gz"), False, True),
    "ca-HepTh": (lambda: _pairs("graphs/ca-HepTh.txt.gz"), False, True),
    "facebook": (lambda: _pairs("graphs/facebook_combined.txt.gz"), False, True),
    "PGP": (lambda: _metis("graphs/PGPgiantcompo.graph.gz"), False, True),
    "as20": (lambda: _pairs("graphs/as20graph.txt.gz"), False, True),
    "wiki-Vote": (lambda: _pairs("graphs/wiki-Vote.txt.gz"), True, True),
    "Gnutella": (lambda: _pairs("graphs/p2p-Gnutella08.txt.gz"), True, True),
    "astro-ph": (lambda: _metis("graphs/astro-ph.graph.gz"), False, True),
    "musae-facebook": (
        lambda: _pairs("tasks/musae-facebook/facebook_edges.csv.gz", **_COMMAS),
        False,
        True,
    ),
    "email-Enron": (lambda: _pairs("graphs/email-Enron.txt.gz"), False, True),
    "cit-HepTh": (lambda: _pairs("graphs/cit-HepTh.lg.gz", **_COMMAS), True, True),
    "caida": (lambda: _pairs("graphs/tech-RL-caida.edges.gz"), False, True),
    "ego-twitter": (lambda: _pairs("graphs/ego-twitter.lg.gz", **_COMMAS), False, True),
    # These seven serve --awkward and the survey.
    "football": (lambda: _read("graphs/football.gml"), False, True),
    "netscience": (lambda: _read("graphs/netscience.gml.gz"), False, True),
    "polblogs": (lambda: _read("graphs/polblogs.gml.gz"), True, True),
    "hep-th": (lambda: _read("graphs/hep-th.gml.gz"), False, True),
    "retweet": (lambda: _read("graphs/retweet-digraph.edges.gz"), True, True),
    "power-grid": (lambda: _read("graphs/power.gml.gz"), False, True),
    "California": (lambda: _read("graphs/California.net.gz"), True, True),
    **HELD_OUT,
    "rome-roads": (
        lambda: np.loadtxt(DATA / "graphs/rome99.gr", comments=("c", "p"), usecols=(1, 2, 3)),
        True,
        False,
    ),
    "sydney-roads": (
        lambda: np.loadtxt(
            DATA / "graphs/Sydney_net.tntp.gz", comments=("<", "~"), usecols=(0, 1, 3)
        ),
        True,
        False,
    ),
}
GENERATED = {
    "karate": (_karate, False, False),
    "ergm-1000": (_planted_ergm, False, False),
    "grid-15": (lambda: shapes.grid_edges(15), False, False),
    "grid-70": (lambda: shapes.grid_edges(70), False, False),
    "grid-1000": (lambda: shapes.grid_edges(1000), False, False),
    "planted-100k": (lambda: planted(100_000, 500_000, 2000), False, False),
    "skewed-30k": (lambda: skewed(5000, 30_000), False, False),
    "skewed-1M": (lambda: skewed(100_000, 1_000_000), False, False),
    "skewed-10M": (lambda: skewed(1_000_000, 10_000_000), False, False),
    "skewed-10M-directed": (lambda: skewed(1_000_000, 10_000_000), True, False),
}


def available(names):
    """Without the data folder, one generated graph stands in for the real ones."""
    if DATA.is_dir():
        return list(names)
    return list(dict.fromkeys("skewed-30k" if name in REAL else name for name in names))


def _random_lengths(edges):
    return np.random.default_rng(0).uniform(1, 10, len(edges))


def shaped(shape, size, directed=False):
    n, edges = shapes.SHAPES[shape](size)
    edges = edges[np.lexsort(edges.T[::-1])].astype(np.int32)
    return Network(f"{shape} of {n:,}", n, edges, directed, _random_lengths(edges), False)


@functools.lru_cache(maxsize=24)
def network(name):
    """Load a network. Where it has no lengths of its own, they are uniform from 1 to 10."""
    load, directed, typical = (REAL | GENERATED)[name]
    rows = load()
    rows = rows[rows[:, 0] != rows[:, 1]]
    ids = rows[:, :2].astype(np.int64)
    present = np.bincount(ids.ravel()) > 0
    n = int(present.sum())
    ends = (np.cumsum(present) - 1)[ids]
    u, v = ends.T if directed else (ends.min(axis=1), ends.max(axis=1))
    keys = u * n + v
    order = np.argsort(keys)
    first = order[np.concatenate([[True], np.diff(keys[order]) > 0])]
    edges = np.stack([u[first], v[first]], axis=1).astype(np.int32)
    own = rows.shape[1] > 2
    lengths = rows[first, 2] if own else _random_lengths(edges)
    return Network(name, n, edges, directed, lengths, typical)
