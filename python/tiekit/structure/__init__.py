"""How a network is put together: degrees, components, cohesion and local structure."""

from tiekit.structure.blocks import articulation_points, biconnected_components, bridges
from tiekit.structure.census import (
    density,
    dyad_census,
    node_reciprocity,
    reciprocity,
    triad_census,
)
from tiekit.structure.cliques import clique_number, cliques, maximum_clique
from tiekit.structure.clustering import (
    average_clustering,
    clustering,
    square_clustering,
    transitivity,
    triangles,
)
from tiekit.structure.cohesion import CohesiveBlocks, cohesive_blocks
from tiekit.structure.components import BowTie, bow_tie, components, in_component, out_component
from tiekit.structure.connectivity import (
    IndependentPaths,
    edge_connectivity,
    independent_paths,
    minimum_node_cut,
    node_connectivity,
)
from tiekit.structure.cores import core_number, onion_layers, truss_number
from tiekit.structure.degree import degree, strength
from tiekit.structure.derived import bibliographic_coupling, cocitation, project
from tiekit.structure.egos import (
    EgoMeasures,
    StructuralHoles,
    constraint,
    effective_size,
    ego_measures,
    ego_network,
    structural_holes,
)
from tiekit.structure.equivalence import equivalence_classes, structural_equivalence
from tiekit.structure.flows import Cut, Flow, flow_betweenness, maximum_flow, minimum_cut
from tiekit.structure.mixing import (
    DegreeConnectivity,
    attribute_assortativity,
    average_degree_connectivity,
    average_neighbor_degree,
    degree_assortativity,
    numeric_assortativity,
)
from tiekit.structure.weak_ties import (
    EdgeRemoval,
    LocalBridges,
    OverlapCurve,
    edge_removal,
    local_bridges,
    neighborhood_overlap,
    overlap_by_strength,
    triadic_closure_violations,
)

__all__ = [
    "BowTie",
    "CohesiveBlocks",
    "Cut",
    "DegreeConnectivity",
    "EdgeRemoval",
    "EgoMeasures",
    "Flow",
    "IndependentPaths",
    "LocalBridges",
    "OverlapCurve",
    "StructuralHoles",
    "articulation_points",
    "attribute_assortativity",
    "average_clustering",
    "average_degree_connectivity",
    "average_neighbor_degree",
    "bibliographic_coupling",
    "biconnected_components",
    "bow_tie",
    "bridges",
    "clique_number",
    "cliques",
    "clustering",
    "cocitation",
    "cohesive_blocks",
    "components",
    "constraint",
    "core_number",
    "degree",
    "degree_assortativity",
    "density",
    "dyad_census",
    "edge_connectivity",
    "edge_removal",
    "effective_size",
    "ego_measures",
    "ego_network",
    "equivalence_classes",
    "flow_betweenness",
    "in_component",
    "independent_paths",
    "local_bridges",
    "maximum_clique",
    "maximum_flow",
    "minimum_cut",
    "minimum_node_cut",
    "neighborhood_overlap",
    "node_connectivity",
    "node_reciprocity",
    "numeric_assortativity",
    "onion_layers",
    "out_component",
    "overlap_by_strength",
    "project",
    "reciprocity",
    "square_clustering",
    "strength",
    "structural_equivalence",
    "structural_holes",
    "transitivity",
    "triad_census",
    "triadic_closure_violations",
    "triangles",
    "truss_number",
]
