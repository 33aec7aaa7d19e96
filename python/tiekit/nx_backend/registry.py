"""The table of adapters: what each serves, and when converting a graph for it pays."""

import functools
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from tiekit._core import ConvergenceError
from tiekit.io._dictionaries import has_size, reaches
from tiekit.nx_backend.snapshot import CACHE_KEY, Snapshot, decline_if, is_view

F = TypeVar("F", bound=Callable[..., Any])

#: Given a graph and a reader of the call's arguments by name, whether tiekit would be faster.
Rule = Callable[[Any, Callable[[str], Any]], bool]


class Adapter(NamedTuple):
    """One served function."""

    run: Callable[..., Any]
    pays: Rule
    #: Where each argument stands in a call.
    places: dict[str, int]


ADAPTERS: dict[str, Adapter] = {}


class MisuseError(Exception):
    """Reaches the user as NetworkX's ValueError. A plain ValueError is tiekit's, and declines."""


def serves(pays: Rule, *, name: str = "", iterators: bool = False) -> Callable[[F], F]:
    """Register an adapter, which takes a snapshot and then NetworkX's arguments in their order.

    An iterator cannot be handed back to NetworkX once it is read, so only adapters that never
    decline after reading take `iterators`.
    """

    def register(function: F) -> F:
        code = function.__code__
        places = {name: at for at, name in enumerate(code.co_varnames[: code.co_argcount])}

        @functools.wraps(function)
        def run(handle: Any, *args: Any, **unknown: Any) -> Any:
            decline_if(unknown or len(args) + 1 != len(places), "these extra arguments")
            decline_if(not iterators and any(isinstance(a, Iterator) for a in args), "an iterator")
            try:
                return function(Snapshot.of(handle.source), *args)
            except MisuseError as error:
                raise ValueError(*error.args) from None
            except (ValueError, OverflowError, ConvergenceError) as error:
                raise NotImplementedError(f"tiekit refuses this input: {error}") from error

        ADAPTERS[name or function.__name__] = Adapter(run, pays, places)
        return function

    return register


def failing(error: Exception) -> Iterator[Any]:
    """Raise at the first step, as NetworkX's generators do."""
    yield from ()
    raise error


def always(source: Any, argument: Callable[[str], Any]) -> bool:
    """Take every call."""
    return True


def never(source: Any, argument: Callable[[str], Any]) -> bool:
    """Take no call: NetworkX may answer without reading most of the edges."""
    return False


def is_converted(source: Any) -> bool:
    """Return whether an earlier call has read the graph's arcs."""
    snapshot = (getattr(source, "__networkx_cache__", None) or {}).get(CACHE_KEY)
    return snapshot is not None and "arcs" in vars(snapshot)


def from_size(size: int, *, unless: tuple[str, ...] = ()) -> Rule:
    """Take graphs of `size` nodes plus arcs, but no call that gives an argument in `unless`."""

    def pays(source: Any, argument: Callable[[str], Any]) -> bool:
        for name in unless:
            if argument(name) is not None:
                return False
        return has_size(source._adj, size)

    return pays


def one_pass(source: Any, argument: Callable[[str], Any]) -> bool:
    """Take a plain traversal, which costs about as much as converting, only once that is done.

    On a dense graph NetworkX's ends early, having seen every node.
    """
    if not is_converted(source):
        return False
    snapshot = source.__networkx_cache__[CACHE_KEY]
    return bool(snapshot.n >= 1000 and len(snapshot.arcs[1]) < 30 * snapshot.n)


def wide_search(rule: Rule, share: int, start: str | None = "source") -> Rule:
    """Also require that the search has no early end, and reaches one node in `share`.

    It begins at the argument named `start`, or else at the first node.
    """

    def pays(source: Any, argument: Callable[[str], Any]) -> bool:
        if argument("target") is not None or argument("cutoff") is not None:
            return False
        # Reading a view takes more slow passes than NetworkX's one search.
        if is_view(source) or not rule(source, argument):
            return False
        node = argument(start) if start else next(iter(source))
        return node in source and reaches(source._adj, node, max(len(source) // share, 100))

    return pays


def plainly_in_pieces(source: Any) -> bool:
    """Return whether a short search from the first node ends before it has found them all."""
    n = len(source)
    return not reaches(source._adj, next(iter(source)), min(max(n // 30, 100), n))


def unless_in_pieces(rule: Rule) -> Rule:
    """Leave a graph that NetworkX will refuse after a short search."""
    return lambda source, argument: rule(source, argument) and not plainly_in_pieces(source)


#: For work that grows faster than the graph.
HEAVY = from_size(150)
#: For work in which NetworkX spends far longer on an edge than converting it takes.
LINEAR = from_size(1500)
