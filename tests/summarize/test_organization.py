import networkx as nx
import numpy as np
import pytest

import tiekit as tk
from support.data import data_path, real_graph

patterns = tk.summarize.organization_patterns


def found_in(findings):
    return set(zip(findings.pattern, findings.subject, findings.other, strict=True))


def firm(change=lambda density: None):
    density = np.full((5, 5), 0.1) + 0.1 * np.eye(5)
    change(density)
    edges = nx.stochastic_block_model([30] * 5, np.minimum(density, density.T), seed=0).edges
    return list(edges), np.repeat(list("abcde"), 30).tolist()


@pytest.mark.parametrize(
    ("cells", "finding"),
    [
        ((0, slice(1, None)), ("imploded", "a", None)),
        ((1, 1), ("irregular", "b", None)),
        ((2, [0, 1, 3]), ("fragile", "c", "e")),
        ((1, 3), ("hole", "b", "d")),
    ],
)
def test_planted_department_patterns(cells, finding):
    edges, departments = firm(lambda density: density.__setitem__(cells, 0.001))
    found = found_in(patterns(tk.Graph.from_edges(edges), departments))
    assert {f for f in found if f[0] != "hole" or finding[0] == "hole"} == {finding}


def test_a_planted_bow_tie():
    edges, departments = firm()
    edges += [(150, v) for v in (0, 40, 80, *range(151, 157))] + [(151, 152)]
    found = patterns(tk.Graph.from_edges(edges), departments + ["a"] * 7)
    assert found_in(found) == {("bow_tie", 150, None)}
    assert (found.count[0], found.ties[0]) == (6, 9)


@pytest.mark.parametrize(("ties", "departments"), [(450, 2), (1500, 5), (3000, 40)])
def test_none_in_a_random_graph(ties, departments):
    g = tk.Graph.from_edges(list(nx.gnm_random_graph(300, ties, seed=1).edges), num_nodes=300)
    assert len(patterns(g, np.arange(300) % departments)) == 0


def test_a_research_institution():
    g = real_graph("tasks/email-Eu-core/email-Eu-core.txt", directed=True)
    table = np.loadtxt(data_path("tasks/email-Eu-core/email-Eu-core-department-labels.txt"), int)
    department = dict(table.tolist())
    peer = nx.Graph([(u, v) for u, v in g.edges.tolist() if u != v])
    members = {d: {v for v in peer if department[v] == d} for d in range(42)}
    outward = {d for d, s in members.items() if nx.cut_size(peer, s) >= 9 * peer.subgraph(s).size()}
    everything, sure = patterns(g, department, significance=None), patterns(g, department)
    assert set(everything.subject[everything.pattern == "irregular"]) == outward
    assert found_in(sure) < found_in(everything)
    holes = sure.to_pandas().query("pattern == 'hole'")
    assert len(holes) > 0
    for hole in holes.head(5).itertuples():
        a, b = members[hole.subject], members[hole.other]
        assert hole.count == nx.cut_size(peer, a, b)
        assert hole.expected == pytest.approx(
            nx.volume(peer, a) * nx.volume(peer, b) / 2 / peer.size()
        )
