"""The network as a whole: its headline figures, its degrees, its kind and its robustness."""

from tiekit.overview.degrees import (
    DegreeDistribution,
    LawComparison,
    PowerLaw,
    degree_distribution,
    power_law,
)
from tiekit.overview.removal import Robustness, robustness

__all__ = [
    "DegreeDistribution",
    "LawComparison",
    "PowerLaw",
    "Robustness",
    "degree_distribution",
    "power_law",
    "robustness",
]
