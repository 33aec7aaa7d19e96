"""How a network is put together: degrees, components, cohesion and local structure."""

from tiekit.structure.cliques import clique_number, cliques, maximum_clique
from tiekit.structure.clustering import average_clustering, clustering, transitivity, triangles
from tiekit.structure.components import components
from tiekit.structure.cores import core_number, onion_layers
from tiekit.structure.degree import degree, strength
from tiekit.structure.derived import bibliographic_coupling, cocitation, project

__all__ = [
    "average_clustering",
    "bibliographic_coupling",
    "clique_number",
    "cliques",
    "clustering",
    "cocitation",
    "components",
    "core_number",
    "degree",
    "maximum_clique",
    "onion_layers",
    "project",
    "strength",
    "transitivity",
    "triangles",
]
