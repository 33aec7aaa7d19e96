"""Ctrl-C inside other libraries' compiled code, and what becomes of the work that it leaves."""

import inspect
import os
import signal
import sys
import threading
import time

import numpy as np
import pytest
import scipy.sparse

import tiekit as tk
from support.process import run
from tiekit.base import algebra, steps
from tiekit.base.run import Run
from tiekit.extract import lanczos
from tiekit.links import learning


def running(name):
    return any(frame.f_code.co_name == name for frame in sys._current_frames().values())


def interrupt_in(name, call):
    """Return whether the call was left while the function of that name was still at work."""

    def watch():
        seen = 0
        while seen < 5:
            time.sleep(0.01)
            seen = (seen + 1) * running(name)
        os.kill(os.getpid(), signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=watch, daemon=True).start()
    try:
        call()
    except KeyboardInterrupt:
        return running(name)
    return False


def run_interrupted(code):
    source = inspect.getsource(running) + inspect.getsource(interrupt_in)
    done = run(source + inspect.cleandoc(code), OPENBLAS_NUM_THREADS="2")
    assert not done.stderr
    return done.stdout.split()


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("splu", "tk.spectral_clustering(grid(500), 10)"),
        ("splu", "tk.summarize.low_rank(grid(500), 2)"),
        ("spsolve", "tk.links.score(tangle(20_000), [(0, 1)], 'hitting_time')"),
        ("eigh", "tk.spectral_clustering(tangle(3000, directed=False), 1000)"),
        ("_dense_fit", "tk.links.edge_sign(g := tangle(10_000), signs(g), estimator=svm())"),
    ],
)
def test_ctrl_c_leaves_a_factorisation_or_a_fit_and_the_process_ends_cleanly(name, call):
    assert run_interrupted(f"""
        rng = np.random.default_rng(0)
        def tangle(n, directed=True):
            ends = np.tile(np.arange(n), 5), np.concatenate([rng.permutation(n) for _ in range(5)])
            return tk.Graph.from_edges(np.stack(ends, axis=1), directed=directed)
        def svm():
            from sklearn.calibration import CalibratedClassifierCV
            from sklearn.svm import SVC
            return CalibratedClassifierCV(SVC())
        def signs(g):
            return rng.choice([-1, 1, np.nan], g.num_edges)
        print(interrupt_in({name!r}, lambda: {call}))
    """) == ["True"]


def test_the_process_ends_while_an_abandoned_call_holds_the_threads_of_blas():
    assert run_interrupted("""
        from tiekit.base.steps import interruptible
        table = np.ones((5000, 5000))
        def square():
            return table @ table
        print(interrupt_in("square", lambda: interruptible(square, table.size)))
    """) == ["True"]


def test_abandoned_work_stops_at_its_next_line_of_python():
    assert run_interrupted("""
        from tiekit.base.steps import interruptible
        def endless():
            while True:
                time.sleep(0.001)
        interrupt_in("endless", lambda: interruptible(endless, 10**9))
        if os.fork() == 0:
            os._exit(0)
        print(running("endless"))
    """) == ["False"]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_factors_made_aside_are_freed():
    grown = run_interrupted("""
        import scipy.sparse
        from tiekit.base.algebra import sparse_inverse
        matrix = scipy.sparse.csc_array(grid(60).to_scipy() + 5 * scipy.sparse.eye_array(3600))
        def megabytes_after(calls):
            for _ in range(calls):
                sparse_inverse(matrix)(np.ones(3600))
            while threading.active_count() > 1:
                time.sleep(0.01)
            return int(open("/proc/self/statm").read().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6
        print(-megabytes_after(10) + megabytes_after(60))
    """)
    # One set of factors is over 2 MB.
    assert float(grown[0]) < 50


def test_a_factorisation_aside_gives_its_solution_or_its_error():
    n = 300_000
    matrix = scipy.sparse.diags_array([1.0, 4.0, 2.0], offsets=[-1, 0, 1], shape=(n, n)).tocsc()
    x = np.random.default_rng(0).random(n)
    np.testing.assert_allclose(algebra.sparse_inverse(matrix)(matrix @ x), x, atol=1e-12)
    with pytest.raises(RuntimeError, match="singular"):
        algebra.sparse_inverse(scipy.sparse.diags_array(np.arange(1000.0)).tocsc())


def test_steps_aside_change_no_result(monkeypatch):
    from sklearn.tree import DecisionTreeClassifier

    g = tk.datasets.karate()
    signs = np.resize([1, -1, np.nan, 1, 1], g.num_edges)
    edges = g.edges.tolist()
    triples = [(u, f"tag{at % 5}", v) for at, (u, v) in enumerate(edges)]
    mail = [(at % 7, u, v) for at, (u, v) in enumerate(edges)]
    calls = [
        lambda: tk.folkrank(triples, tags="tag0").pages.values,
        lambda: tk.recommend.related(edges).pairs,
        lambda: tk.extract.beliefs(tk.extract.message_log(mail)).counts.toarray(),
        lambda: tk.links.edge_sign(g, signs).values,
        lambda: tk.links.edge_sign(g, signs, estimator=DecisionTreeClassifier(), seed=0).values,
        lambda: tk.links.edge_strength(g, signs).values,
        lambda: tk.spectral_clustering(g, 3, seed=0).membership,
    ]
    expected = [call() for call in calls]
    for module in (steps, learning):
        monkeypatch.setattr(module, "CELLS_AT_ONCE", 1)
    for call, wanted in zip(calls, expected, strict=True):
        np.testing.assert_array_equal(call(), wanted)


@pytest.mark.parametrize("notes", [["a", "b", "c"], ["a", None, "c"], [1, 2.5, 3], [1, "b", 3]])
def test_a_column_converted_in_steps_is_the_same(monkeypatch, notes):
    table = {"source": ["x", "y", "z"], "target": ["y", "z", "x"], "note": notes}
    whole = tk.Graph.from_frame(table).edge_data["note"]
    monkeypatch.setattr(steps, "CELLS_AT_ONCE", 1)
    g = tk.Graph.from_frame(table)
    assert g.labels[g.edges].tolist() == [["x", "y"], ["y", "z"], ["z", "x"]]
    np.testing.assert_array_equal(g.edge_data["note"], whole, strict=True)


def test_a_wide_lanczos_basis_is_solved_aside(monkeypatch):
    monkeypatch.setattr(lanczos, "CELLS_AT_ONCE", 1)
    diagonal = np.arange(100.0)
    values, vectors = lanczos.largest_eigenpairs(lambda x: diagonal * x, 100, 3, Run())
    np.testing.assert_allclose(values, [99, 98, 97])
    np.testing.assert_allclose(abs(vectors), np.eye(100)[:, :-4:-1], atol=1e-6)


def test_a_learner_aside_keeps_the_callers_settings():
    import joblib
    import sklearn
    import sklearn.tree

    def seen():
        threads = {
            p["num_threads"] for p in learning.thread_pools().select(user_api="openmp").info()
        }
        return threading.current_thread().daemon, sklearn.get_config()["assume_finite"], threads

    class Foreign:
        def fit(self, x, y): ...

    tree = sklearn.tree.DecisionTreeClassifier()
    with (
        sklearn.config_context(assume_finite=True),
        learning.thread_pools().limit(limits=7, user_api="openmp"),
    ):
        assert learning.heard(seen, tree, 10_000) == (True, True, {7})
        assert not learning.heard(seen, tree, 100)[0]
        assert not learning.heard(seen, Foreign(), 10_000)[0]
        with joblib.parallel_config(n_jobs=2):
            assert not learning.heard(seen, tree, 10_000)[0]
