"""How things spread: cascades, whom to seed, marketing, innovations and epidemics."""

from tiekit.spread.adoption import Adoption, close_knittedness, innovation
from tiekit.spread.cascades import Cascade, Spread, cascade, simulate
from tiekit.spread.epidemics import Epidemic, Outbreak, epidemic, outbreak
from tiekit.spread.equations import (
    Compartments,
    EpidemicThreshold,
    compartments,
    epidemic_threshold,
)
from tiekit.spread.marketing import CustomerValue, MarketingPlan, marketing_plan, network_value
from tiekit.spread.seeding import CertifiedSeeds, Seeds, celf, maximize, reach_communities

__all__ = [
    "Adoption",
    "Cascade",
    "CertifiedSeeds",
    "Compartments",
    "CustomerValue",
    "Epidemic",
    "EpidemicThreshold",
    "MarketingPlan",
    "Outbreak",
    "Seeds",
    "Spread",
    "cascade",
    "celf",
    "close_knittedness",
    "compartments",
    "epidemic",
    "epidemic_threshold",
    "innovation",
    "marketing_plan",
    "maximize",
    "network_value",
    "outbreak",
    "reach_communities",
    "simulate",
]
