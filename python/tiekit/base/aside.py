"""Running a call on a thread of its own, so that Ctrl-C can leave it behind."""

import atexit
import contextvars
import ctypes
import os
import queue
import threading
import weakref
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")

_abandoned: weakref.WeakSet[threading.Thread] = weakref.WeakSet()
_thread_state = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThreadState_GetDict", ctypes.pythonapi))


class Aside(Generic[T]):
    """A finished call. Its thread holds the result, and lets go once this object is dropped."""

    def __init__(self, call: Callable[[], T]) -> None:
        results: list[T] = []
        errors: list[BaseException] = []
        done, dropped = threading.Event(), queue.SimpleQueue[None]()

        def work() -> None:
            # SuperLU lists its memory here, and raises if the interpreter's exit clears the list.
            _held = ctypes.cast(_thread_state(), ctypes.py_object).value
            try:
                results.append(call())
                done.set()
                dropped.get()
            except SystemExit:
                pass
            except BaseException as error:
                errors.append(error)
            finally:
                results.clear()
                done.set()

        self._results = results
        release = weakref.finalize(self, dropped.put, None)
        thread = threading.Thread(target=contextvars.copy_context().run, args=[work], daemon=True)
        try:
            thread.start()
            # A signal that reaches another thread would not end a wait without a limit.
            while not done.wait(0.05):
                pass
        except BaseException:
            _abandon(thread)
            release()
            raise
        if not results:
            raise errors.pop() if errors else SystemExit

    def result(self) -> T:
        """Return what the call gave."""
        return self._results[0]


def _abandon(thread: threading.Thread) -> None:
    """Have a thread stop at its next line of Python."""
    if thread.ident and thread.is_alive():
        _abandoned.add(thread)
        raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
        raise_in(ctypes.c_ulong(thread.ident), ctypes.py_object(SystemExit))


def _await_abandoned(seconds: float | None = None) -> bool:
    for thread in list(_abandoned):
        thread.join(seconds)
    return not any(thread.is_alive() for thread in _abandoned)


@atexit.register
def _leave_abandoned() -> None:
    """End as an uncaught Ctrl-C does: with Python's clean-up, but without the C libraries'."""
    libc = ctypes.CDLL(None)
    if not _await_abandoned(0.2) and hasattr(libc, "on_exit"):
        libc.on_exit(libc._exit, None)


# OpenBLAS ends its threads at an exit and before a fork, and hangs if a call is using them.
os.register_at_fork(before=_await_abandoned)
