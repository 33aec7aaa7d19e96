"""The network as a whole: its headline figures, its degrees, its kind and its robustness."""

from tiekit.overview.degrees import (
    DegreeDistribution,
    LawComparison,
    PowerLaw,
    degree_distribution,
    power_law,
)
from tiekit.overview.removal import Robustness, robustness
from tiekit.overview.summary import Description, NetworkType, describe, network_type

__all__ = [
    "DegreeDistribution",
    "Description",
    "LawComparison",
    "NetworkType",
    "PowerLaw",
    "Robustness",
    "degree_distribution",
    "describe",
    "network_type",
    "power_law",
    "robustness",
]
