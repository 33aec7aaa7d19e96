"""The graph, its labels and columns, and the gate through which it reaches the kernels."""

from tiekit.graph.graph import Graph
from tiekit.graph.partition import Partition
from tiekit.graph.ranking import Ranking

__all__ = ["Graph", "Partition", "Ranking"]
