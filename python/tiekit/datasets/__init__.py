"""Four small classic networks, with the figures that NetworkX also distributes."""

import json
from importlib import resources

import numpy as np

from tiekit.graph import Graph
from tiekit.graph.graph import SIDE
from tiekit.graph.labels import as_column, label_array
from tiekit.graph.rows import Rows

__all__ = ["davis_women", "florentine_families", "karate", "les_miserables"]


def _load(name: str) -> Graph:
    data = json.loads(resources.files(__name__).joinpath(f"{name}.json").read_bytes())
    labels = label_array(data["labels"])
    columns = {k: np.array(v, dtype=np.float64) for k, v in data["edge_columns"].items()}
    return Graph(
        labels=labels,
        rows=Rows(len(labels), data["edges"], columns, directed=False),
        node_data={k: as_column(v) for k, v in data["node_columns"].items()},
        two_mode=SIDE in data["node_columns"],
    )


def karate() -> Graph:
    """Return Zachary's karate club [1]_: 34 members, numbered from 0, and their 78 ties.

    The node column "club" is the side each took when the club split. The edge column "contexts"
    counts the settings in which a pair met; it is used only when asked for.

    References
    ----------
    .. [1] W. W. Zachary, "An information flow model for conflict and fission in small groups",
       Journal of Anthropological Research 33, 452-473, 1977.

    Examples
    --------
    >>> tk.datasets.karate()
    Graph(34 nodes, 78 edges, undirected; node data: club; edge data: contexts)
    """
    return _load("karate")


def florentine_families() -> Graph:
    """Return Padgett's marriages among Florentine families [1]_, without the isolated Pucci.

    References
    ----------
    .. [1] R. L. Breiger and P. E. Pattison, "Cumulated social roles: the duality of persons and
       their algebras", Social Networks 8(3), 215-256, 1986.

    Examples
    --------
    >>> tk.datasets.florentine_families()
    Graph(15 nodes, 20 edges, undirected)
    """
    return _load("florentine_families")


def davis_women() -> Graph:
    """Return which of 14 social events (side 1) each of 18 women (side 0) attended [1]_.

    References
    ----------
    .. [1] A. Davis, B. B. Gardner and M. R. Gardner, "Deep South", University of Chicago Press,
       1941.

    Examples
    --------
    >>> tk.datasets.davis_women()
    Graph(32 nodes, 89 edges, undirected, two-mode; node data: side)
    """
    return _load("davis_women")


def les_miserables() -> Graph:
    """Return the characters of Les Misérables, weighted by how often they appear together [1]_.

    References
    ----------
    .. [1] D. E. Knuth, "The Stanford GraphBase: a platform for combinatorial computing", 1993.

    Examples
    --------
    >>> tk.datasets.les_miserables()
    Graph(77 nodes, 254 edges, undirected; edge data: weight)
    """
    return _load("les_miserables")
