"""Who matters: centrality, prestige and ranking."""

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
    "closeness",
    "group_reach",
    "harmonic",
    "integration",
    "radiality",
    "reach",
    "top_closeness",
from tiekit.centrality.betweenness import betweenness, edge_betweenness
from tiekit.centrality.link_analysis import HubsAndAuthorities, hits, pagerank

__all__ = [
    "HubsAndAuthorities",
    "betweenness",
    "edge_betweenness",
    "hits",
    "pagerank",
]
