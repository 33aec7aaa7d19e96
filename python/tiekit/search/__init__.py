"""Finding people and answers with local knowledge only."""

from tiekit.search.hierarchies import IdentitySearch, identity
from tiekit.search.query_incentives import Incentives, incentives
from tiekit.search.referrals import Estimates, Referrals, referral, referral_feedback
from tiekit.search.routing import greedy, high_degree
from tiekit.search.walks import Routes

__all__ = [
    "Estimates",
    "IdentitySearch",
    "Incentives",
    "Referrals",
    "Routes",
    "greedy",
    "high_degree",
    "identity",
    "incentives",
    "referral",
    "referral_feedback",
]
