"""What every reader gives: the content of a file, before the user's options are applied."""

import dataclasses
import enum
from collections.abc import Callable, Container, Sequence
from typing import Any

import numpy as np

from tiekit._core import io as kernels
from tiekit.base.types import Array, Mask, Nodes
from tiekit.io.columns import Column, id_array
from tiekit.io.options import Place, row_place, shown
from tiekit.io.texts import Texts, run_for


class Direction(enum.Enum):
    """What a file says about direction."""

    DIRECTED = enum.auto()
    UNDIRECTED = enum.auto()
    #: Nothing, in a format where that means undirected.
    UNDIRECTED_BY_DEFAULT = enum.auto()
    #: A matrix, or a list under a "Directed graph" comment.
    DIRECTED_UNLESS_MIRRORED = enum.auto()
    UNKNOWN = enum.auto()

    @classmethod
    def declared(cls, directed: Any) -> "Direction":
        """Return the direction for a flag."""
        return cls.DIRECTED if directed else cls.UNDIRECTED


@dataclasses.dataclass(slots=True)
class Draft:
    """Distinct ids in any order, and rows of two positions among them."""

    ids: Array
    ends: Nodes
    direction: Direction
    edge_columns: dict[str, Column] = dataclasses.field(default_factory=dict)
    node_columns: dict[str, Column] = dataclasses.field(default_factory=dict)
    #: The ids as a reader gave them, if it knew that they only count the nodes.
    counting_ids: Array | None = None
    #: 0 or 1 a node, in a two-mode graph.
    side: Array | None = None
    #: In a directed graph, the rows that stand for an arc each way.
    mutual: Mask | None = None
    #: The edge columns that are the weight and the time, if not those so named.
    weight: str | None = None
    time: str | None = None
    #: The weight of a row that has none. None makes that an error.
    default_weight: float | None = 1.0
    #: See `read_numbers`.
    decimal: str | None = "."
    #: The names of a table's two columns of ends. Its rows chose their own weight and time.
    end_names: tuple[str, str] | None = None
    #: Whether a "label" or "name" column can take the place of the ids.
    may_relabel: bool = True
    #: Whether a node column can declare the sides, unasked.
    may_find_sides: bool = True
    #: Whether labels stay text even if all look like integers.
    text_ids: bool = False
    #: Whether a list that holds each row both ways is an undirected graph's two halves.
    may_fold: bool = True
    #: The name of a node table in the same file, and what reads it given the ids.
    node_table: tuple[str, Callable[[Container[str]], Any]] | None = None
    place: Place = row_place
    notes: list[str] = dataclasses.field(default_factory=list)

    def declare_arcs(self, is_arc: Array) -> None:
        """Take the direction from a flag for each row."""
        if len(is_arc):
            arcs = np.count_nonzero(is_arc)
            self.direction = Direction.declared(arcs)
            self.mutual = ~is_arc if 0 < arcs < len(is_arc) else None


def numbered_from_one(n: int) -> Array:
    """Return the ids of a format that counts its nodes."""
    return np.arange(1, n + 1, dtype=np.int64)


def two_sides(first: int, second: int) -> Array:
    """Return the sides of a two-mode graph whose first kind of node comes first."""
    return np.repeat(np.arange(2, dtype=np.int64), [first, second])


def index_declared(ids: Sequence[Any], place: Place) -> dict[Any, int]:
    """Return the position of each declared node."""
    index = dict(zip(ids, range(len(ids)), strict=True))
    if len(index) < len(ids) or None in index:
        seen = set()
        for i, name in enumerate(ids):
            if name is None:
                raise ValueError(f"{place(i)}: a node has no id")
            if name in seen:
                raise ValueError(f"{place(i)}: the node {shown(name)} is declared twice")
            seen.add(name)
    return index


def find_declared(index: dict[Any, int], names: Sequence[Any], place: Place) -> Nodes:
    """Return the positions of one end of each edge."""
    try:
        return np.fromiter(map(index.__getitem__, names), np.int32, len(names))
    except KeyError as error:
        name = error.args[0]
        cause = "has a missing end" if name is None else f"names {shown(name)}, which is no node"
        raise ValueError(f"{place(names.index(name))}: an edge {cause}") from None


def counted_draft(n: int, ends: Nodes, direction: Direction, place: Place = row_place) -> Draft:
    """Return the draft of a format that numbers its nodes from 1."""
    ids = numbered_from_one(n)
    return Draft(ids, ends, direction, counting_ids=ids, place=place)


def declared_draft(
    ids: Texts, sources: Texts, targets: Texts, node_place: Place, place: Place
) -> Draft:
    """Return the draft of a format that declares its nodes, and names them in its edges."""
    run = run_for(len(sources))
    first, ends = kernels.link_counted(ids.cells(), sources.cells(), targets.cells(), run)
    n = len(ids)
    if first:
        names = ids.array() if first[0] == "n" else np.arange(int(first), int(first) + n)
        return Draft(names, ends, Direction.UNKNOWN, counting_ids=names, place=place)
    distinct, codes = ids.distinct_with(sources, targets)
    if len(distinct) != n or (n and codes[n - 1] != n - 1):
        index = index_declared(ids.tolist(), node_place)
        for column in (sources, targets):
            find_declared(index, column.tolist(), place)
    return Draft(id_array(ids), codes[n:].reshape(-1, 2), Direction.UNKNOWN, place=place)
