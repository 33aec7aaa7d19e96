"""Finding groups, and judging them."""

from tiekit.community.greedy import cnm
from tiekit.community.hierarchy import Hierarchy
from tiekit.community.modularity import modularity
from tiekit.community.multilevel import leiden, louvain

__all__ = ["Hierarchy", "cnm", "leiden", "louvain", "modularity"]
