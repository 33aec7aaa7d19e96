"""Random and constructed networks, and null models of an observed one.

A generator returns a simple, unweighted graph on nodes 0 to n - 1, undirected unless it says
otherwise. It need not be connected.
"""

from tiekit.generate.degrees import configuration
from tiekit.generate.growth import albert_barabasi, barabasi_albert, hierarchical
from tiekit.generate.independent import affiliation, erdos_renyi, rmat, stochastic_block
from tiekit.generate.null_model import NullTest, null_test, rewire
from tiekit.generate.small_world import kleinberg, watts_alpha, watts_strogatz

__all__ = [
    "NullTest",
    "affiliation",
    "albert_barabasi",
    "barabasi_albert",
    "configuration",
    "erdos_renyi",
    "hierarchical",
    "kleinberg",
    "null_test",
    "rewire",
    "rmat",
    "stochastic_block",
    "watts_alpha",
    "watts_strogatz",
]
