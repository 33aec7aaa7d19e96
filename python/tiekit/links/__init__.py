"""Link prediction: which ties come next, and what is unknown about those that exist."""

from tiekit.links.completion import CompletionAccuracy, complete, evaluate_completion
from tiekit.links.counts import Cardinality, PathCounts, cardinality, gains, path_counts
from tiekit.links.edge_values import (
    EdgePrediction,
    edge_direction,
    edge_sign,
    edge_strength,
    edge_type,
)
from tiekit.links.evaluation import Evaluation, evaluate
from tiekit.links.periods import holdout
from tiekit.links.ranking import Links, score, top, top_per_node
from tiekit.links.relational import RelationalModel, relational_model
from tiekit.links.sequences import MarkovChain, markov
from tiekit.links.supervised import CrossValidation, LinkModel, cross_validate, train
from tiekit.links.unexpected import anomalies

__all__ = [
    "Cardinality",
    "CompletionAccuracy",
    "CrossValidation",
    "EdgePrediction",
    "Evaluation",
    "LinkModel",
    "Links",
    "MarkovChain",
    "PathCounts",
    "RelationalModel",
    "anomalies",
    "cardinality",
    "complete",
    "cross_validate",
    "edge_direction",
    "edge_sign",
    "edge_strength",
    "edge_type",
    "evaluate",
    "evaluate_completion",
    "gains",
    "holdout",
    "markov",
    "path_counts",
    "relational_model",
    "score",
    "top",
    "top_per_node",
    "train",
]
