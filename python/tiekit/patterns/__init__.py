"""Frequent subgraphs, and classifying whole graphs."""

from typing import TYPE_CHECKING

from tiekit.links.learning import loaded_on_use
from tiekit.patterns.classification import GraphClassifier, classify
from tiekit.patterns.mining import Patterns, frequent

__all__ = [
    "GraphClassifier",
    "PatternFeatures",
    "Patterns",
    "WeisfeilerLehman",
    "classify",
    "frequent",
]

if TYPE_CHECKING:
    from tiekit.patterns.transformers import PatternFeatures, WeisfeilerLehman
else:
    __getattr__ = loaded_on_use(__name__, "PatternFeatures", "WeisfeilerLehman")
