"""Whom to believe: trust inferred along ratings, and mail scored by it."""

from tiekit.trust.mail import MailTrust, score_mail
from tiekit.trust.propagation import Beliefs, SignEvaluation, evaluate, propagate
from tiekit.trust.tidal_trust import TidalTrust, tidal, tidal_pairs

__all__ = [
    "Beliefs",
    "MailTrust",
    "SignEvaluation",
    "TidalTrust",
    "evaluate",
    "propagate",
    "score_mail",
    "tidal",
    "tidal_pairs",
]
