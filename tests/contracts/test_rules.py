"""The rules that every exported function on graphs keeps. New exports are found unaided."""

import functools
import math
import pickle

import numpy as np
import pytest

import tiekit as tk
from support.contract import (
    FUNCTIONS,
    NAMES_A_NODE,
    ON_GRAPHS,
    PARAMETERS,
    SAMPLES,
    TIES,
    arguments_for,
    call,
    case_of,
    cases,
    flatten,
    taking,
    usable_sample,
)
from support.graphs import random_graph
from tiekit.base.machine import SIMD_LEVELS, set_simd_level

big_graph = functools.cache(random_graph)


def assert_same(a, b, *, bits=True):
    a, b = flatten(a), flatten(b)
    assert len(a) == len(b)
    for x, y in zip(a, b, strict=True):
        if x != y and not (x != x and y != y):
            assert not bits, f"{x!r} != {y!r}"
            assert math.isclose(x, y, rel_tol=1e-6, abs_tol=1e-8)


def test_every_case_names_an_export():
    assert set(cases()) <= set(ON_GRAPHS)


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("name", ON_GRAPHS)
def test_awkward_graphs_have_defined_answers(name, sample):
    g = SAMPLES[sample]
    if sample == "empty":
        try:
            arguments_for(name, case_of(name).prepare(g))
        except IndexError:
            g = SAMPLES["one node"]  # The function names a node, so it needs one.
            sample = "one node"
    if sample in case_of(name).refuses:
        with pytest.raises(ValueError, match=r"\w+ \w+"):
            call(name, g)
        return
    result = call(name, g)
    assert " object at 0x" not in repr(result)
    assert_same(pickle.loads(pickle.dumps(result)), call(name, g), bits=case_of(name).same_bits)


@pytest.mark.parametrize("name", ON_GRAPHS)
def test_labels_change_nothing_but_labels(name):
    g = usable_sample(name)
    names = [f"<{n}>" for n in ("Zoë", "007", "NA", "a b", "=1", "李", "7", "C#")]
    numbers = [1000 + 7 * v for v in range(len(names))]
    by_text, by_number = (
        call(name, tk.Graph.from_edges(np.array(ids)[g.edges], directed=g.directed))
        for ids in (names, numbers)
    )
    number_of = dict(zip(names, numbers, strict=True))
    renamed = [number_of.get(x, x) if isinstance(x, str) else x for x in flatten(by_text)]
    assert_same(renamed, by_number, bits=case_of(name).same_bits)


@pytest.mark.parametrize("name", taking("threads"))
def test_same_bits_at_any_thread_count_and_vector_level(name):
    case = case_of(name)
    edge_argument = next((p for p in ("weight", "distance") if p in PARAMETERS[name]), None)
    level_before = tk.simd_level()
    for directed in (False, True):
        if ("directed" if directed else "connected") in case.refuses:
            continue
        g = big_graph(*case.size, directed=directed)
        if "disconnected" in case.refuses:
            g = g.largest_component()
        variants = [{}]
        if edge_argument and edge_argument not in case.arguments(case.prepare(g)):
            edges = case.prepare(g).num_edges
            variants.append({edge_argument: np.random.default_rng(1).uniform(0.1, 1, edges)})
        for extra in variants:
            try:
                results = []
                for threads, level in zip((1, 2, 5), SIMD_LEVELS, strict=True):
                    set_simd_level(level)
                    results.append(call(name, g, threads=threads, **extra))
            finally:
                set_simd_level(level_before)
            if len({pickle.dumps(result) for result in results}) > 1:
                assert_same(results[0], results[1], bits=case.same_bits)
                assert_same(results[0], results[2], bits=case.same_bits)


@pytest.mark.parametrize("name", ON_GRAPHS)
def test_only_a_graph_is_taken(name):
    arguments = arguments_for(name, case_of(name).prepare(usable_sample(name)))
    with pytest.raises(TypeError, match="tiekit Graph"):
        FUNCTIONS[name](TIES, **arguments)


@pytest.mark.parametrize(
    ("name", "parameter"),
    [(name, p) for p in ("weight", "distance", "probability") for name in taking(p)],
)
def test_bad_edge_values_are_refused(name, parameter):
    g = usable_sample(name)
    g = g.with_edge_data(minutes=np.ones(g.num_edges))
    with pytest.raises(KeyError, match=r"wieght.*columns"):
        call(name, g, **{parameter: "wieght"})
    edges = case_of(name).prepare(g).num_edges
    with pytest.raises(ValueError, match=f"{edges} edges"):
        call(name, g, **{parameter: np.ones(edges + 1)})
    for bad in (math.nan, math.inf):
        with pytest.raises(ValueError, match=r"the edge \S+ ->? \S+ has"):
            call(name, g, **{parameter: np.full(edges, bad)})


@pytest.mark.parametrize(
    ("name", "parameter"), [(name, p) for p in NAMES_A_NODE for name in taking(p)]
)
def test_unknown_nodes_are_named(name, parameter):
    with pytest.raises(KeyError, match="nobody"):
        call(name, usable_sample(name), **{parameter: "nobody"})


BAD_SETTINGS = {"threads": 0, "progress": "yes", "seed": -1, "resolution": math.nan, "tol": -1.0}


@pytest.mark.parametrize(("name", "setting"), [(n, p) for p in BAD_SETTINGS for n in taking(p)])
def test_bad_settings_are_named(name, setting):
    with pytest.raises(ValueError, match=setting):
        call(name, usable_sample(name), **{setting: BAD_SETTINGS[setting]})


@pytest.mark.parametrize("name", taking("progress"))
def test_progress_reaches_the_end(name):
    seen = []
    call(name, usable_sample(name), progress=seen.append)
    assert seen[-1] == 1
    assert all(0 <= share <= 1 for share in seen)
