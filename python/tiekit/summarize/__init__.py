"""Summaries of large networks: connections, samples, distances, spectra, change and patterns."""

from tiekit.summarize.comparison import Comparison, compare_graphs, compare_periods
from tiekit.summarize.connection import Connection, connection_subgraph
from tiekit.summarize.entropy import GraphEntropy, graph_entropy
from tiekit.summarize.evolution import Attachment, Growth, growth
from tiekit.summarize.interests import InterestMap, interest_map
from tiekit.summarize.judging import SampleFit, judge_sample
from tiekit.summarize.oracle import DistanceOracle, distance_oracle
from tiekit.summarize.organization import Findings, organization_patterns
from tiekit.summarize.sampling import Sample, sample
from tiekit.summarize.spectrum import LowRank, low_rank

__all__ = [
    "Attachment",
    "Comparison",
    "Connection",
    "DistanceOracle",
    "Findings",
    "GraphEntropy",
    "Growth",
    "InterestMap",
    "LowRank",
    "Sample",
    "SampleFit",
    "compare_graphs",
    "compare_periods",
    "connection_subgraph",
    "distance_oracle",
    "graph_entropy",
    "growth",
    "interest_map",
    "judge_sample",
    "low_rank",
    "organization_patterns",
    "sample",
]
