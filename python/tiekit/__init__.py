"""Social network analysis and link mining on a C++ core.

Functions take a :class:`Graph` and return NumPy arrays in the order of ``g.labels`` or ``g.edges``.
These arguments mean the same everywhere:

weight
    Tie strength: an edge column's name, or one number an edge. ``"count"`` counts repeated rows.
distance
    Edge length, given in the same way. The default counts hops.
seed
    The same seed gives the same bits, at any thread count. ``None`` draws a fresh one.
threads
    By default every CPU that the process may use; ``TIEKIT_NUM_THREADS``, else
    ``OMP_NUM_THREADS``, overrides that.
progress
    ``True`` or ``False`` for a bar, or a function to call with the share done, from 0 to 1. By
    default a bar appears on a terminal or in a notebook after two seconds.
"""

import importlib
from typing import TYPE_CHECKING, Any

from tiekit._core import ConvergenceError as ConvergenceError
from tiekit.base.machine import simd_level as simd_level
from tiekit.graph import Graph as Graph
from tiekit.graph import Partition as Partition
from tiekit.graph import Ranking as Ranking

__version__ = "0.1.0"

# Loaded on first use, to keep the import quick. The first kind lend their names to this module, as
# in tk.pagerank; the second keep theirs, as in tk.datasets.karate.
_DOMAINS = ("paths", "structure", "centrality", "overview", "community", "io", "capi")
_NAMESPACES = (
    "classify",
    "datasets",
    "distributed",
    "entities",
    "extract",
    "features",
    "generate",
    "layout",
    "links",
    "models",
    "patterns",
    "plot",
    "recommend",
    "report",
    "search",
    "spread",
    "summarize",
    "trust",
)

if TYPE_CHECKING:
    from tiekit import classify as classify
    from tiekit import datasets as datasets
    from tiekit import distributed as distributed
    from tiekit import entities as entities
    from tiekit import extract as extract
    from tiekit import features as features
    from tiekit import generate as generate
    from tiekit import layout as layout
    from tiekit import links as links
    from tiekit import models as models
    from tiekit import patterns as patterns
    from tiekit import plot as plot
    from tiekit import recommend as recommend
    from tiekit import report as report
    from tiekit import search as search
    from tiekit import spread as spread
    from tiekit import summarize as summarize
    from tiekit import trust as trust
    from tiekit.capi import *  # noqa: F403
    from tiekit.centrality import *  # noqa: F403
    from tiekit.community import *  # noqa: F403
    from tiekit.io import *  # noqa: F403
    from tiekit.overview import *  # noqa: F403
    from tiekit.paths import *  # noqa: F403
    from tiekit.structure import *  # noqa: F403
else:

    def __getattr__(name: str) -> Any:
        if name in _NAMESPACES or name in _DOMAINS:
            return importlib.import_module(f"tiekit.{name}")
        if name == "__all__":
            names = ["ConvergenceError", "Graph", "Partition", "Ranking", "simd_level"]
            lent = [n for domain in _DOMAINS for n in __getattr__(domain).__all__]
            return sorted([*names, *_NAMESPACES, *lent])
        for domain in map(__getattr__, () if name.startswith("_") else _DOMAINS):
            if name in domain.__all__:
                return globals().setdefault(name, getattr(domain, name))
        raise AttributeError(f"module 'tiekit' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __getattr__("__all__")
