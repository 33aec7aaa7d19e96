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
]
