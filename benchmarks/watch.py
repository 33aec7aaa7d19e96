"""Running work that may be slow, deaf or fatal, without losing the benchmark."""

import contextlib
import math
import multiprocessing
import resource
import signal
import traceback

# A child that neither works nor ends for this long is stuck.
STUCK_SECONDS = 1800
TICK_SECONDS = 0.02


def _send_all(produce, pipe):
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    for message in produce():
        pipe.send(message)


def in_child(produce):
    """Run a generator function in a forked child, and list what it gave before it ended or died."""
    ours, theirs = multiprocessing.Pipe()
    child = multiprocessing.get_context("fork").Process(target=_send_all, args=(produce, theirs))
    child.start()
    theirs.close()
    messages = []
    try:
        with contextlib.suppress(EOFError):
            while ours.poll(STUCK_SECONDS):
                messages.append(ours.recv())
    finally:
        child.kill()
        child.join()
    return messages


def cpu_seconds():
    # While a CPU timer is set, time.process_time moves only at the kernel's ticks.
    return sum(resource.getrusage(resource.RUSAGE_SELF)[:2])


def die_after(seconds):
    """End this process once it has used about so much more CPU time."""
    limit = math.ceil(cpu_seconds() + seconds)
    resource.setrlimit(resource.RLIMIT_CPU, (limit, resource.RLIM_INFINITY))


def _place(frame):
    """The line of tiekit that a frame was called from."""
    for caller, line in traceback.walk_stack(frame):
        if (module := caller.f_globals.get("__name__", "")).startswith("tiekit"):
            return f"{module}:{line}"
    return "the call's end"


@contextlib.contextmanager
def ctrl_c_after(seconds):
    """Raise KeyboardInterrupt as Ctrl-C does, after so much CPU time, which load cannot stretch.

    Signals are sent all along. Yields a list of the waits for each to be handled: their CPU
    seconds, and where they ended.
    """
    waits = []
    start = last = cpu_seconds()

    def handle(_, frame):
        nonlocal last
        before, last = last, cpu_seconds()
        waits.append((last - before, _place(frame)))
        if last - start > seconds:
            signal.setitimer(signal.ITIMER_PROF, 0)
            raise KeyboardInterrupt

    signal.signal(signal.SIGPROF, handle)
    signal.setitimer(signal.ITIMER_PROF, TICK_SECONDS, TICK_SECONDS)
    try:
        yield waits
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        waits.append((cpu_seconds() - last, "the call's end"))
