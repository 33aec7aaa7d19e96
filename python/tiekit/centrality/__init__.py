"""Who matters: centrality, prestige and ranking."""

from tiekit.centrality.betweenness import betweenness, edge_betweenness
from tiekit.centrality.electrical import current_flow_betweenness, information
from tiekit.centrality.expertise import experts
from tiekit.centrality.link_analysis import HubsAndAuthorities, hits, pagerank
from tiekit.centrality.nearness import (
    closeness,
    group_reach,
    harmonic,
    integration,
    radiality,
    reach,
    top_closeness,
)
from tiekit.centrality.page_blocks import BlockScores, block_hits, block_pagerank
from tiekit.centrality.prestige import (
    centralization,
    degree_centrality,
    degree_prestige,
    proximity_prestige,
    rank_prestige,
    voterank,
)
from tiekit.centrality.spectral import eigenvector, katz, spectral_radius
from tiekit.centrality.tags import FolkRanks, folkrank, tag_pagerank
from tiekit.centrality.traffic import approximate_betweenness, load
from tiekit.centrality.walks import (
    authority_graph,
    community_pagerank,
    personalized_pagerank,
    salsa,
)

__all__ = [
    "BlockScores",
    "FolkRanks",
    "HubsAndAuthorities",
    "approximate_betweenness",
    "authority_graph",
    "betweenness",
    "block_hits",
    "block_pagerank",
    "centralization",
    "closeness",
    "community_pagerank",
    "current_flow_betweenness",
    "degree_centrality",
    "degree_prestige",
    "edge_betweenness",
    "eigenvector",
    "experts",
    "folkrank",
    "group_reach",
    "harmonic",
    "hits",
    "information",
    "integration",
    "katz",
    "load",
    "pagerank",
    "personalized_pagerank",
    "proximity_prestige",
    "radiality",
    "rank_prestige",
    "reach",
    "salsa",
    "spectral_radius",
    "tag_pagerank",
    "top_closeness",
    "voterank",
]
