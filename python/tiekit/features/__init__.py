"""Structural features of nodes, pairs and groups, named so that a model can be read."""

from typing import TYPE_CHECKING

from tiekit.features.groups import JoiningCases, JoiningCurve, joining
from tiekit.features.systematic import nodes, pairs
from tiekit.features.table import Features
from tiekit.links.learning import loaded_on_use

__all__ = [
    "Features",
    "JoiningCases",
    "JoiningCurve",
    "NodeFeatures",
    "PairFeatures",
    "joining",
    "nodes",
    "pairs",
]

if TYPE_CHECKING:
    from tiekit.features.transformers import NodeFeatures, PairFeatures
else:
    __getattr__ = loaded_on_use(__name__, "NodeFeatures", "PairFeatures")
