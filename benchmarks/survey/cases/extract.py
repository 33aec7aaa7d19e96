"""Each edge of g is a message, a page or a meeting, and each node a text about its neighbours."""

from functools import partial
from pathlib import Path

import numpy as np

import tiekit as tk
from benchmarks.survey.case import Case

extract = tk.extract
# The least that runs all the code. The tables hold a number for each topic and node.
TOPICS, SAMPLING = 3, {"sweeps": 2, "seed": 0}
# For the sum over terms, or over beliefs, of their holders squared.
HOLDERS_SQUARED = {"star": 2, "dense": 1.5}


def pages(g):
    return list(map("from p{} to p{}".format, *g.edges.T.tolist()))


def names(g):
    return [f"p{v}" for v in range(g.num_nodes)]


def mail(g, text=True):
    sender, recipient = g.labels[g.edges].T
    table = {"time": np.arange(g.num_edges), "sender": sender, "recipient": recipient}
    return table | {"text": pages(g)} if text else table


def log(g, text=False):
    return extract.message_log(mail(g, text))


def of_texts(function, *arguments, **options):
    return Case(lambda g: partial(function, log(g, text=True), *arguments, **options))


def beliefs(g):
    return extract.beliefs(log(g))


def authors(g):
    return g.labels[g.edges].tolist()


def topics(g):
    return partial(extract.author_topics, pages(g), authors(g), TOPICS, **SAMPLING)


def mailbox(g):
    head = "From x Mon Jan  1 09:00:00 2024\nDate: 1 Jan 2024 09:00 +0000\n"
    letters = (f"{head}From: p{u}@x.org\nTo: p{v}@x.org\n\nHello\n\n" for u, v in g.edges.tolist())
    Path("mail.mbox").write_text("".join(letters))
    return partial(extract.read_mailbox, "mail.mbox")


def foaf(g):
    knows = "<http://xmlns.com/foaf/0.1/knows>"
    Path("people.nt").write_text("".join(f"_:p{u} {knows} _:p{v} .\n" for u, v in g.edges.tolist()))
    return partial(extract.read_foaf, "people.nt")


def events(g):
    place = np.arange(2 * g.num_edges) // 2
    seen = {"actor": g.labels[g.edges].ravel(), "place": place % 100, "time": place}
    return partial(extract.event_network, seen, 1)


def counted(g):
    alone = dict(zip(g.labels.tolist(), (tk.degree(g) + 1).tolist(), strict=True))
    return partial(
        extract.count_network,
        alone,
        dict.fromkeys(zip(*g.labels[g.edges].T.tolist(), strict=True), 1),
    )


CASES = {
    "extract.message_log": Case(lambda g: partial(extract.message_log, mail(g))),
    "extract.read_mailbox": Case(mailbox),
    "extract.read_foaf": Case(foaf),
    "extract.email_network": Case(lambda g: partial(extract.email_network, log(g))),
    "extract.email_networks": Case(
        lambda g: partial(extract.email_networks, log(g), g.num_edges // 10 + 1)
    ),
    "extract.contact_network": of_texts(extract.contact_network),
    "extract.beliefs": Case(lambda g: partial(extract.beliefs, log(g))),
    "extract.a_closeness": Case(
        lambda g: partial(extract.a_closeness, beliefs(g), g.labels[g.edges]), on={"dense": 1.5}
    ),
    "extract.r_closeness": Case(lambda g: partial(extract.r_closeness, beliefs(g))),
    "extract.agreement_graph": Case(lambda g: partial(extract.agreement_graph, beliefs(g))),
    "extract.text_network": Case(
        lambda g: partial(extract.text_network, g.to_scipy()), on=HOLDERS_SQUARED
    ),
    "extract.text_network (lsi)": Case(
        lambda g: partial(extract.text_network, g.to_scipy(), lsi=5), power=2
    ),
    "extract.name_network": Case(lambda g: partial(extract.name_network, pages(g), names(g))),
    "extract.name_network (grown)": Case(
        lambda g: partial(extract.name_network, pages(g), names(g), start="p0")
    ),
    "extract.count_network": Case(counted),
    "extract.event_network": Case(events),
    "extract.author_topics": Case(topics),
    "extract.recipient_topics": of_texts(extract.recipient_topics, TOPICS, **SAMPLING),
    "extract.community_topics": of_texts(
        extract.community_topics, communities=2, topics=TOPICS, restarts=2, **SAMPLING
    ),
    "extract.experts": Case(lambda g: partial(extract.experts, pages(g), "p1", people=authors(g))),
    "extract.topic_experts": Case(lambda g: partial(extract.topic_experts, topics(g)(), "p1")),
}
