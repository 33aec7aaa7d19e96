"""Identities: which references, aliases or nodes of two graphs stand for the same thing."""

from tiekit.entities.alias import alias_accuracy, alias_clusters, aliases
from tiekit.entities.matching import match
from tiekit.entities.names import name_similarity
from tiekit.entities.resolution import PairwiseAccuracy, Resolution, resolve, resolve_nodes

__all__ = [
    "PairwiseAccuracy",
    "Resolution",
    "alias_accuracy",
    "alias_clusters",
    "aliases",
    "match",
    "name_similarity",
    "resolve",
    "resolve_nodes",
]
