import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

import tiekit as tk
from support.links import adjacency, over

PAPERS = [["Wang", "Ansari"], ["Wang", "Ansari"], ["Wang", "Li"]]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("DWAYNE", "duane", 0.84),
        ("Dixon", "Dicksonx", 0.813),
        ("Zoë O'Neil", "ONEIL, Zoe", 1),
        ("", "", 0),
        ("A. Li", "Alexander Li", 0.95),
    ],
)
def test_name_similarity(first, second, expected):
    assert tk.entities.name_similarity(first, second) == pytest.approx(expected, abs=1e-3)


def test_a_name_alone_is_not_enough():
    found = tk.entities.resolve(PAPERS)
    assert found.entity.tolist() == [0, 1, 0, 1, 2, 3]
    assert found.graph.labels.tolist() == ["Wang", "Ansari", "Wang (2)", "Li"]
    assert found.graph.edge_data["weight"].tolist() == [2, 1]
    accuracy = found.accuracy("wawawl")
    assert (accuracy.precision, accuracy.recall) == (1, 0.5)
    assert tk.entities.resolve(PAPERS, alpha=0).graph.num_nodes == 3
    assert tk.entities.resolve(PAPERS, known=[(0, 4)]).graph.num_nodes == 3
    flat = tk.entities.resolve(["Wang", "Wang", "Ansari", "Ansari", None, None], list("pqpqpq"))
    assert flat.entity.tolist() == [0, 0, 1, 1, 2, 3]


@given(
    st.lists(st.lists(st.integers(0, 11), min_size=1, max_size=3), max_size=8),
    st.sampled_from([0, 0.3, 0.7]),
    st.sampled_from([0.25, 0.45, 0.65]),
)
def test_resolution_equals_rescoring_everything_after_each_merge(groups, alpha, threshold):
    # Distinct names with distinct similarities leave no bootstrap and no ties.
    keys = [key for group in groups for key in group]
    names = [(key % 4, place) for place, key in enumerate(keys)]
    group_of = [i for i, group in enumerate(groups) for _ in group]
    table = np.random.default_rng(0).random((24, 24))

    def alike(a, b):
        return table[min(a[1], b[1]), max(a[1], b[1])] if a[0] == b[0] else -9

    entity = list(range(len(names)))
    while True:
        members = {e: [r for r, owner in enumerate(entity) if owner == e] for e in entity}
        company = {
            e: {entity[s] for r in rs for s in range(len(names)) if group_of[s] == group_of[r]}
            - {e}
            for e, rs in members.items()
        }
        options = [(0, 0, 0)]
        for a, b in itertools.combinations(members, 2):
            by_name = max(alike(names[r], names[s]) for r in members[a] for s in members[b])
            shared = len(company[a] & company[b]) / max(len(company[a] | company[b]), 1)
            if b not in company[a] and by_name >= 0:
                options.append(((1 - alpha) * by_name + alpha * shared, a, b))
        best, a, b = max(options)
        if best < threshold:
            break
        entity = [a if e == b else e for e in entity]
    found = tk.entities.resolve(
        names,
        group_of,
        alpha=alpha,
        threshold=threshold,
        block=lambda name: name[0],
        similarity=alike,
    )
    assert found.accuracy(entity).f1 == 1


@pytest.mark.parametrize("rare_first", [False, True])
def test_coauthors_tell_namesakes_apart(rare_first):
    rng = np.random.default_rng(0)
    people = [(rng.choice(["Wei", "Wen", "Jun"]), f"Name{rng.integers(50)}") for _ in range(200)]
    papers = [5 * rng.integers(40) + rng.permutation(5)[:3] for _ in range(1200)]
    written = [
        [f"{people[p][0][: rng.choice([1, 3])]} {people[p][1]}" for p in ps] for ps in papers
    ]
    truth = np.concatenate(papers)
    together = tk.entities.resolve(written, rare_first=rare_first).accuracy(truth).f1
    assert together > 0.8 > 0.6 > tk.entities.resolve(written, alpha=0).accuracy(truth).f1


def entities(papers, **options):
    return tk.entities.resolve([paper.split(", ") for paper in papers], **options).entity.tolist()


def test_an_initial_stands_for_a_name_only_if_it_can_stand_for_no_other():
    papers = ["Wei Wang, A. Ansari", "W. Wang, Ali Ansari"]
    assert entities(papers) == [0, 1, 0, 1]
    assert entities(papers, threshold=0.99) == [0, 1, 2, 3]
    assert entities(["Wei Wang, Ada Ansari", "W. Wang, Ali Ansari"]) == [0, 1, 2, 3]
    assert entities([*papers, "Wen Wang, Abe Ansari"]) == [0, 1, 2, 3, 4, 5]
    bridged = ["Wei Wang, Bo Ek", "W. Wang, Bo Ek, Cy Ng", "Wen Wang, Cy Ng"]
    assert entities(bridged, threshold=0.9) == [0, 1, 0, 1, 2, 3, 2]


def test_an_initial_that_many_names_share_needs_a_tie_that_chance_would_not_make():
    papers = ["Wei Wang, A. Ansari", "W. Wang, Ali Ansari"]
    papers += [f"W{end} Wang, Bo {end}" for end in ("en", "u", "ing", "an")]
    papers += [f"A{end} Ansari, Cy {end}" for end in ("da", "be", "my", "nn")]
    assert entities(papers)[:4] == [0, 1, 2, 3]
    assert entities(papers + [f"a{i}, b{i}" for i in range(200)])[:4] == [0, 1, 0, 1]


def test_a_triangle_of_names_counts_only_where_chance_would_not_close_it():
    triangle = ["Al Ek, Bo Ng", "Bo Ng, Cy Li", "Cy Li, Al Ek"]
    assert entities(triangle) == [0, 1, 2, 3, 4, 5]
    assert entities(triangle + [f"a{i}, b{i}" for i in range(20)])[:6] == [0, 1, 1, 2, 2, 0]


def test_a_common_name_is_compared_only_within_its_company():
    found = entities([f"Wei Wang, friend{i // 2}" for i in range(40_000)])
    assert found[::2] == [i // 2 * 2 for i in range(40_000)]


def test_merging_nodes_keeps_rows_and_columns():
    rows = [("Jo Ng", "Ana"), ("Ng, J.", "Ana"), ("Ana", "Jo Ng"), ("Jo Ng", "Bo")]
    g = tk.Graph.from_edges(rows, directed=True, weight=[1, 2, 4, 8])
    merged = tk.entities.resolve_nodes(g).graph
    assert merged.labels[merged.edges].tolist() == [
        ["Jo Ng", "Ana"],
        ["Ana", "Jo Ng"],
        ["Jo Ng", "Bo"],
    ]
    assert merged.edge_data["weight"].tolist() == [3, 4, 8]


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("combined", [2 / 3, 2, 3]),
        ("geodesic", [1, 1, 2]),
        ("count", [0.5, 1, 2]),
        ("size", [1, 2, 3]),
    ],
)
def test_alias_distances(method, expected):
    found = tk.entities.aliases([["a", "b"], ["a", "b", "c"], ["c", "d"], ["far"]], "a", method)
    assert found.labels.tolist() == ["b", "c", "d"]
    assert found.values == pytest.approx(expected)


def test_a_split_person_is_each_halfs_best_match():
    rng = np.random.default_rng(0)
    rows = np.repeat(rng.integers(0, 60, (400, 2)), 20, axis=0)
    rows[(rows == 7) & (rng.random(rows.shape) < 0.5)] = 99
    g = tk.Graph.from_edges(rows)
    assert tk.entities.alias_accuracy(g, [(7, 99)], "signature", k=1) == 1
    assert tk.entities.alias_clusters(g) == [[7, 99]]
    a = g.to_scipy("count").toarray()
    np.fill_diagonal(a, 0)
    for label, cosine in tk.entities.aliases(g, 3, "signature", 60):
        x, y = np.delete(a[g.index([3, label])], g.index([3, label]), axis=1)
        assert cosine == pytest.approx(x @ y / np.sqrt((x @ x) * (y @ y)))
    with pytest.raises(KeyError, match="nobody"):
        tk.entities.aliases(g, "nobody")


@pytest.mark.parametrize("cells", [40, 1000])
def test_neighbours_match_the_nodes_that_names_cannot(cells, monkeypatch):
    monkeypatch.setattr("tiekit.base.steps.CELLS_AT_ONCE", cells)
    g = tk.datasets.florentine_families()
    renamed = {name: name.upper() if i % 3 else f"#{i}" for i, name in enumerate(g.labels)}
    other = tk.Graph.from_edges([(renamed[v], renamed[u]) for u, v in g.labels[g.edges][::-1]])
    assert dict(tk.entities.match(g, other).pairs.tolist()) == renamed
    assert len(tk.entities.match(g, other, alpha=0)) < 15
    forced = tk.entities.match(g, other, known=[("Medici", renamed["Pazzi"])])
    assert dict(forced.pairs.tolist())["Medici"] == renamed["Pazzi"]


@pytest.mark.parametrize("threshold", [0, 0.3, 0.5, 0.8])
def test_alias_clusters_equal_average_linkage_over_all_pairs(threshold, monkeypatch):
    monkeypatch.setattr(tk.entities.alias, "COSINES_AT_ONCE", 100)
    rng = np.random.default_rng(0)
    g = tk.Graph.from_edges(rng.integers(0, 80, (130, 2)), weight=rng.random(130))
    a = adjacency(g, weighted=True)
    lengths = (a**2).sum(axis=1, keepdims=True) - a**2
    gaps = squareform(1 - over(a @ a, np.sqrt((lengths * lengths.T).clip(0))), checks=False)
    cluster = fcluster(linkage(gaps.clip(0), "average"), 1 - threshold + 1e-12, "distance")
    expected = [g.labels[cluster == c].tolist() for c in set(cluster) if (cluster == c).sum() > 1]
    assert tk.entities.alias_clusters(g, threshold) == sorted(expected) != []


def test_an_entity_takes_its_commonest_name_and_a_free_number():
    names = ["Al", "Bo", "Bo", "Bo", "Bo (2)", "Di", "Cy", None, None]
    found = tk.entities.resolve(names, range(9), known=[(0, 1), (1, 2), (5, 6)])
    assert found.graph.labels.tolist() == ["Bo", "Bo (3)", "Bo (2)", "Di", "unnamed", "unnamed (2)"]
