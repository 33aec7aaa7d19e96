"""Invented data for the examples, as open files laid out like the real ones that they take."""

import io

import numpy as np

import tiekit as tk

TEAMS = ("sales", "legal", "plant", "design")
FIELDS = ("biology", "computing", "physics")


def _table(rows, separator=","):
    return io.StringIO("".join(separator.join(map(str, row)) + "\n" for row in rows))


def mail():
    """Return a year of mail in four teams, which talk to each other mostly through one office."""
    rng = np.random.default_rng(0)
    people = [f"{team}-{number}" for team in TEAMS for number in range(1, 26)]
    teams = tk.generate.stochastic_block([25] * 4, 0.25, between=0.001, directed=True, seed=0)
    ties = [(people[u], people[v]) for u, v in teams.edges]
    ties += [pair for person in people[::5] for pair in [(person, "office"), ("office", person)]]
    days = np.datetime64("2024-01-01") + rng.integers(366, size=3 * len(ties))
    rows = [(*ties[rng.integers(len(ties))], day) for day in np.sort(days)]
    return _table([("sender", "recipient", "sent"), *rows])


def papers():
    """Return the citations among papers in three fields, and each paper's words and field."""
    rng = np.random.default_rng(0)
    g = tk.generate.stochastic_block([150] * 3, 0.015, between=0.002, directed=True, seed=0)
    field = g.node_data["block"]
    # Each of the 60 words is a little more common in one field.
    words = rng.random((g.num_nodes, 60)) < np.where(np.arange(60) % 3 == field[:, None], 0.25, 0.1)
    content = [(paper, *words[paper].astype(int), FIELDS[field[paper]]) for paper in g.labels]
    return _table(g.edges, "\t"), _table(content, "\t")


def ratings():
    """Return traders' ratings of each other. The cheats praise one another, and nobody else."""
    rng = np.random.default_rng(0)
    traders = [f"honest-{n}" for n in range(120)] + [f"cheat-{n}" for n in range(30)]
    deals = tk.generate.erdos_renyi(len(traders), m=1800, directed=True, seed=0).edges
    signs = np.where((deals[:, 0] < 120) == (deals[:, 1] < 120), 1, -1)
    scores = signs * rng.integers(1, 11, size=len(deals))
    return _table((traders[u], traders[v], s) for (u, v), s in zip(deals, scores, strict=True))


def web():
    """Return the links among 1,000 pages, and a dozen fans who all link to four jazz sites."""
    pages = tk.generate.rmat(10, 2500, a=0.45, b=0.22, c=0.22, directed=True, seed=0)
    links = [(f"page-{u}", f"page-{v}") for u, v in pages.edges]
    links += [(f"page-{fan}", f"jazz-{site}") for fan in range(900, 912) for site in range(4)]
    return _table([("source", "target"), *links])


def text():
    """Return a short news item."""
    return io.StringIO(
        "Engineers found cracks in the old bridge on Monday. It rained all afternoon. "
        "The council closed the cracked bridge to traffic, and repairs will take until spring.\n\n"
        "Traffic now crosses the river by ferry. The ferry was repainted last year. "
        "The engineers say that the repairs will cost two million. A heron nests nearby.\n\n"
        "Shops near the bridge fear losing customers until spring. The council meets on Friday."
    )


def films():
    """Return films' attributes and weekly queries. The new film lags in the south from week 3."""
    attributes = {
        "Orbit": ["space", "thriller", "summer"],
        "Meadow": ["romance", "summer"],
        "Orbit II": ["space", "thriller", "sequel", "summer"],
    }
    curves = {
        "Orbit": ("2022-06-06", [100, 300, 600, 400, 200, 100]),
        "Meadow": ("2023-06-05", [500, 300, 200, 100, 50, 20]),
        "Orbit II": ("2024-06-03", [200, 600, 1200, 800]),
    }
    queries = [("item", "region", "period", "count")]
    for film, (start, counts) in curves.items():
        for region, size in {"north": 3, "south": 2, "west": 4}.items():
            for week, count in enumerate(counts):
                lags = film == "Orbit II" and region == "south" and week >= 2
                day = np.datetime64(start) + 7 * week
                queries.append((film, region, day, count * size // (3 if lags else 1)))
    pairs = [(film, attribute) for film, its in attributes.items() for attribute in its]
    return _table([("item", "attribute"), *pairs]), _table(queries)
