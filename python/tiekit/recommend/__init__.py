"""Recommending communities by their shared members, and items by friends' ratings."""

from tiekit.recommend.communities import related, similarity
from tiekit.recommend.ratings import Recommender, social

__all__ = ["Recommender", "related", "similarity", "social"]
