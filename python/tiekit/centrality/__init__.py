"""Who matters: centrality, prestige and ranking."""

from tiekit.centrality.betweenness import betweenness, edge_betweenness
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

__all__ = [
    "HubsAndAuthorities",
    "betweenness",
    "closeness",
    "edge_betweenness",
    "group_reach",
    "harmonic",
    "hits",
    "integration",
    "pagerank",
    "radiality",
    "reach",
    "top_closeness",
]
