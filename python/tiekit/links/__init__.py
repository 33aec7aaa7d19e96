"""Link prediction: which ties come next, and what is unknown about those that exist."""

from tiekit.links.evaluation import Evaluation, evaluate
from tiekit.links.periods import holdout
from tiekit.links.ranking import Links, score, top, top_per_node

__all__ = ["Evaluation", "Links", "evaluate", "holdout", "score", "top", "top_per_node"]
