"""Networks from raw records: mail, text, names, places and FOAF; beliefs, topics and experts."""

from tiekit.extract.cognition import (
    Beliefs,
    Closeness,
    a_closeness,
    agreement_graph,
    beliefs,
    r_closeness,
)
from tiekit.extract.emails import contact_network, email_network, email_networks
from tiekit.extract.events import Events, event_network
from tiekit.extract.expertise import Experts, experts, topic_experts
from tiekit.extract.foaf import read_foaf
from tiekit.extract.log import MessageLog
from tiekit.extract.log_tables import message_log
from tiekit.extract.mailboxes import read_mailbox
from tiekit.extract.mentions import count_network, name_network
from tiekit.extract.texts import text_network
from tiekit.extract.topic_communities import CommunityTopics, community_topics
from tiekit.extract.topics import AuthorTopics, RecipientTopics, author_topics, recipient_topics

__all__ = [
    "AuthorTopics",
    "Beliefs",
    "Closeness",
    "CommunityTopics",
    "Events",
    "Experts",
    "MessageLog",
    "RecipientTopics",
    "a_closeness",
    "agreement_graph",
    "author_topics",
    "beliefs",
    "community_topics",
    "contact_network",
    "count_network",
    "email_network",
    "email_networks",
    "event_network",
    "experts",
    "message_log",
    "name_network",
    "r_closeness",
    "read_foaf",
    "read_mailbox",
    "recipient_topics",
    "text_network",
    "topic_experts",
]
