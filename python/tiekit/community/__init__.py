"""Finding groups, and judging them."""

from tiekit.community.attributes import (
    MultiplexPartition,
    attribute_agreement,
    attribute_clustering,
    multiplex_leiden,
)
from tiekit.community.authorities import HitsCommunity, hits_communities
from tiekit.community.bipartite import Core, DenseCore, dense_bipartite, frequent_itemsets, trawl
from tiekit.community.compare import adjusted_rand, nmi
from tiekit.community.dedicom import Dedicom, dedicom
from tiekit.community.divisive import Consensus, Division, girvan_newman, tyler_communities
from tiekit.community.eigenvector import leading_eigenvector
from tiekit.community.flows import (
    FlowCommunity,
    Split,
    TwoWaySplit,
    flow_community,
    karger,
    min_cut_split,
)
from tiekit.community.greedy import cnm
from tiekit.community.hierarchy import Hierarchy
from tiekit.community.local import local_community, sweep_cut
from tiekit.community.modularity import modularity
from tiekit.community.multilevel import leiden, louvain
from tiekit.community.overlap import Cover, clique_percolation
from tiekit.community.positions import Blockmodel, blockmodel, concor, equivalence_blockmodel
from tiekit.community.propagation import Propagation, label_propagation, majorclust
from tiekit.community.quotient import community_graph
from tiekit.community.scores import (
    CommunityTable,
    CutScores,
    community_table,
    conductance,
    cut_scores,
    expansion,
    normalized_cut,
)
from tiekit.community.spectral import spectral_clustering
from tiekit.community.stochastic import BlockModelFit, fit_block_model

__all__ = [
    "BlockModelFit",
    "Blockmodel",
    "CommunityTable",
    "Consensus",
    "Core",
    "Cover",
    "CutScores",
    "Dedicom",
    "DenseCore",
    "Division",
    "FlowCommunity",
    "Hierarchy",
    "HitsCommunity",
    "MultiplexPartition",
    "Propagation",
    "Split",
    "TwoWaySplit",
    "adjusted_rand",
    "attribute_agreement",
    "attribute_clustering",
    "blockmodel",
    "clique_percolation",
    "cnm",
    "community_graph",
    "community_table",
    "concor",
    "conductance",
    "cut_scores",
    "dedicom",
    "dense_bipartite",
    "equivalence_blockmodel",
    "expansion",
    "fit_block_model",
    "flow_community",
    "frequent_itemsets",
    "girvan_newman",
    "hits_communities",
    "karger",
    "label_propagation",
    "leading_eigenvector",
    "leiden",
    "local_community",
    "louvain",
    "majorclust",
    "min_cut_split",
    "modularity",
    "multiplex_leiden",
    "nmi",
    "normalized_cut",
    "spectral_clustering",
    "sweep_cut",
    "trawl",
    "tyler_communities",
]
