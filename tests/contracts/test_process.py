"""Signals, forks, threads and memory, each in a process of its own."""

import contextlib
import gc
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import tiekit as tk
from support.graphs import random_graph
from support.process import run
from tiekit.base.collector import collector_paused


@pytest.mark.parametrize("threads", [1, 3])
def test_ctrl_c_stops_the_work_and_leaves_the_graph_usable(threads):
    # CPU time, so that a busy machine cannot fail the test.
    done = run(f"""
        g, sent = grid(1000), []
        def interrupt():
            sent.append(time.process_time())
            os.kill(os.getpid(), signal.SIGINT)
        threading.Timer(1.5, interrupt).start()
        try:
            tk.betweenness(g, threads={threads})
        except KeyboardInterrupt:
            print((time.process_time() - sent[0]) / {threads}, tk.distances(g, 0)[-1])
    """)
    delay, far = map(float, done.stdout.split())
    assert delay < 0.2
    assert far == 1998


def test_ctrl_c_leaves_a_call_that_cannot_hear_it():
    done = run("""
        from tiekit.base.steps import interruptible
        released = threading.Event()
        def deaf():
            os.kill(os.getpid(), signal.SIGINT)
            while not released.is_set():
                try:
                    released.wait()
                except KeyboardInterrupt:
                    released.set()
        try:
            interruptible(deaf, 10**9)
        except KeyboardInterrupt:
            print(released.is_set(), interruptible(lambda: 7, 10**9))
        released.set()
    """)
    assert done.stdout.split() == ["False", "7"]


def test_a_forked_child_gives_the_same_answer():
    run("""
        g = grid(40)
        before = tk.betweenness(g, threads=3)
        if os.fork() == 0:
            signal.alarm(30)
            os._exit(0 if (tk.betweenness(g, threads=3) == before).all() else 1)
        sys.exit(os.wait()[1] != 0)
    """)


def test_the_environment_sets_threads_and_vector_level():
    code = "print(tk.simd_level(), tk.base.machine.default_threads())"
    settings = {"TIEKIT_SIMD": "baseline", "TIEKIT_NUM_THREADS": "", "OMP_NUM_THREADS": "5,1"}
    assert run(code, **settings).stdout.split() == ["baseline", "5"]
    assert run(code, **settings | {"TIEKIT_NUM_THREADS": "3"}).stdout.split()[1] == "3"


def test_progress_rises_and_its_error_cancels_the_call():
    g, seen = random_graph(200_000, 600_000), []

    def watch(done):
        seen.append(done)
        if len(set(seen)) > 3:
            raise StopIteration

    with pytest.raises(StopIteration):
        tk.betweenness(g, progress=watch)
    assert seen == sorted(seen)
    assert 0 < seen[-1] < 1


def test_a_bar_goes_to_standard_error_only_when_asked():
    code = "tk.betweenness(grid(100), threads=1, progress={})"
    assert "betweenness" in run(code.format(True)).stderr
    assert run(code.format(None)).stderr == ""


def test_python_threads_share_one_fresh_graph():
    calls = [
        tk.pagerank,
        tk.strength,
        lambda g: tk.hits(g).hubs,
        lambda g: tk.betweenness(g, samples=64, seed=0),
        lambda g: tk.edge_betweenness(g, distance="weight", samples=16, seed=0),
        lambda g: tk.distances(g, range(8)),
        lambda g: tk.components(g).membership,
        lambda g: tk.leiden(g, seed=0).membership,
    ]
    serial, shared = (random_graph(20_000, 100_000, directed=True, weighted=True) for _ in "12")
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda call: call(shared), calls))
    for call, found in zip(calls, together, strict=True):
        np.testing.assert_array_equal(found, call(serial))


on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
MEMORY = """
        import resource
        def pages(kind):
            with open("/proc/self/statm") as file:
                return int(file.read().split()[kind])
"""


@on_linux
def test_running_out_of_memory_in_the_core_is_an_error_and_no_more():
    run(f"""{MEMORY}
        g = grid(1000)
        tk.pagerank(g, threads=2)
        room = pages(0) * resource.getpagesize() + 150 * 2**20
        resource.setrlimit(resource.RLIMIT_AS, (room, resource.RLIM_INFINITY))
        try:
            tk.betweenness(g, samples=64, seed=0, threads=2)
            sys.exit("the call found memory")
        except MemoryError:
            assert tk.distances(g, 0, threads=2)[-1] == 1998
    """)


@on_linux
def test_repeated_calls_do_not_grow_the_process():
    run(f"""{MEMORY}
        edges = tk.datasets.karate().edges
        def work(times):
            for seed in range(times):
                g = tk.Graph.from_edges(edges, directed=True, weight=np.ones(len(edges)))
                tk.betweenness(g), tk.pagerank(g), tk.leiden(g, seed=seed), tk.components(g)
            return pages(1)
        before = work(500)
        assert work(10_000) - before < 64
    """)


@pytest.mark.parametrize("was_on", [True, False])
def test_the_collector_is_left_as_it_was(was_on):
    (gc.enable if was_on else gc.disable)()
    try:
        with contextlib.suppress(KeyboardInterrupt), collector_paused():
            assert not gc.isenabled()
            raise KeyboardInterrupt
        assert gc.isenabled() == was_on
    finally:
        gc.enable()
