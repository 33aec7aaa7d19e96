"""UCINET's DL: a header of phrases, "data:", and then matrices or lists."""

import dataclasses
import itertools
import re

import numpy as np

from tiekit.base.types import Array, Floats, Ints, Nodes
from tiekit.graph.rows import WEIGHT
from tiekit.io.columns import check_width, ids_of, text_list, unused_name
from tiekit.io.draft import Direction, Draft, counted_draft, numbered_from_one
from tiekit.io.options import Options, position_of, shown
from tiekit.io.sides import join_sides
from tiekit.io.texts import Texts, line_at
from tiekit.io.words import (
    Lines,
    check_count,
    declared_count,
    node_positions,
    plain_entries,
    real_numbers,
    refuse_word,
)

_KIND = r"(?:(row|col(?:umn)?|level|matrix)\s+)?"
_PHRASE = re.compile(
    rf"[\s,]*(?:(?P<count>n[rcm]?)\s*[=,\s]\s*(?P<number>[^\s,]+)|format[\s=:]+(?P<format>\w+)"
    rf"|diagonal[\s=]+(?P<diagonal>present|absent|yes|no)|{_KIND}labels?[\s:=]+(?P<embedded>embedded):?"
    rf"|{_KIND}labels?\s*:(?P<list>))",
    re.IGNORECASE,
)
_LIST_END = re.compile(
    rf"\b{_KIND}labels?(?:\s*:|\s+embedded)|\b(?:format|diagonal|n[rcm]?)\s*=|\Z", re.IGNORECASE
)
_CONTENT = re.compile(r"[^\s,]|\Z")
_OPENING = re.compile(rb"\s*dl\b", re.IGNORECASE)
_LINE_END = re.compile(r"\r\n?|\n")
_DATA = re.compile(rb"\bdata[ \t]*:", re.IGNORECASE)
_SHORT = {"fm": "fullmatrix", "uh": "upperhalf", "lh": "lowerhalf", "full": "fullmatrix"}
_MATRICES = ("fullmatrix", "upperhalf", "lowerhalf")
_LISTS = ("edgelist1", "edgelist2", "nodelist1", "nodelist2", "nodelist1b")

#: One matrix: each tie's row and column, its value if it has one, and its line.
Ties = tuple[Nodes, Floats | None, Ints]


@dataclasses.dataclass
class Axis:
    """The rows or the columns, with their labels as far as they are known."""

    size: int
    labels: list[str]
    embedded: bool

    def positions(self, words: Texts) -> Nodes:
        """Return the nodes that words stand for, learning embedded labels on the way."""
        if not self.embedded:
            return node_positions(words, self.size)
        distinct, codes = words.distinct()
        exact = {label: i for i, label in enumerate(self.labels)}
        # UCINET writes the header's labels in capitals, whatever the data has.
        folded = {label.upper(): i for label, i in exact.items()}
        found = []
        for label in distinct.tolist():
            found.append(exact.get(label, folded.get(label.upper(), len(self.labels))))
            self.labels += [label] * (found[-1] == len(self.labels))
        at = np.array(found, dtype=np.int32)[codes]
        refuse_word(words, at >= self.size, f"is one label more than the {self.size:,} declared")
        return at

    def ids(self) -> Array | None:
        """Return the labels as ids, if they are distinct. A node with none has its number."""
        if not self.labels:
            return numbered_from_one(self.size)
        names = [*self.labels, *map(str, range(len(self.labels) + 1, self.size + 1))]
        return ids_of(names) if len(set(names)) == self.size else None


@dataclasses.dataclass
class Header:
    """What the phrases before "data:" say."""

    counts: dict[str, int] = dataclasses.field(default_factory=dict)
    labels: dict[str, tuple[str, str]] = dataclasses.field(default_factory=dict)
    embedded: set[str] = dataclasses.field(default_factory=set)
    format: str = "fullmatrix"
    diagonal: bool = True

    def axis(self, kind: str, count: str) -> Axis:
        """Return the rows or the columns."""
        size = self.counts.get(count, self.counts.get("n", 0))
        return Axis(
            size, self.labels_for(size, kind, ""), kind in self.embedded or "" in self.embedded
        )

    def labels_for(self, size: int, *kinds: str) -> list[str]:
        """Return a list of labels, split at blanks if that gives `size`, or else at commas."""
        if not self.labels:
            return []
        text, place = next((self.labels[k] for k in kinds if k in self.labels), ("", ""))
        found = [a or b for a, b in re.findall(r'"([^"]*)"|([^\s,]+)', text)]
        if len(found) > size:
            phrases = [
                part.strip().strip('"') for part in re.split(r"[,\r\n]", text) if part.strip()
            ]
            found = phrases if len(phrases) == size else found
        check_count(len(found) or size, size, "label", place)
        return found


def _read_header(data: bytes) -> tuple[Header, int]:
    opening, end = _OPENING.match(data), _DATA.search(data)
    if not opening:
        raise ValueError("line 1: a DL file begins with DL")
    if not end:
        raise ValueError(f"{line_at(data, len(data.rstrip()))}: the file ends before 'data:'")
    text, at, header = data[: end.start()].decode().rstrip(", \t\r\n"), opening.end(), Header()
    line, counted = 1, 0
    while at < len(text):
        begin = next(_CONTENT.finditer(text, at)).start()
        line, counted = line + len(_LINE_END.findall(text, counted, begin)), begin
        phrase, place = _PHRASE.match(text, at), f"line {line}"
        if not phrase:
            raise ValueError(
                f"{place}: {shown(text[begin:].partition(' ')[0])} is not a DL keyword"
            )
        at = phrase.end()
        if count := phrase["count"]:
            what = "the number of matrices" if count.lower() == "nm" else "the number of nodes"
            header.counts[count.lower()] = declared_count(phrase["number"], place, what)
        elif phrase["format"]:
            name = phrase["format"].lower()
            if short := {"el": "edgelist", "nl": "nodelist"}.get(name[:2]):
                name = short + name[2:]
            header.format = _SHORT.get(name, f"{name}1" if name.endswith("list") else name)
            if header.format not in _MATRICES + _LISTS:
                known = ", ".join(_MATRICES + _LISTS)
                raise ValueError(f"{place}: the format {shown(name)} is not one of {known}")
        elif phrase["diagonal"]:
            header.diagonal = phrase["diagonal"].lower() in ("present", "yes")
        elif phrase["embedded"]:
            header.embedded.add((phrase[5] or "")[:3].lower())
        else:
            stop = next(_LIST_END.finditer(text, at)).start()
            header.labels[(phrase[7] or "")[:3].lower()] = text[at:stop], place
            at = stop
    return header, end.end()


def _matrices(body: Lines, header: Header, rows: Axis, columns: Axis, place: str) -> list[Ties]:
    body = body.take(~(body.starting("!") & (body.counts == 1)))
    words, owners = body.flat()
    count, n = header.counts.get("nm", 1), rows.size
    whole, gap = header.format == "fullmatrix", int(not header.diagonal)
    cells = n * columns.size - gap * min(n, columns.size) if whole else n * (n + 1) // 2 - gap * n
    top = columns.size * columns.embedded
    size = top + n * rows.embedded + cells
    check_count(len(words), count * size, "matrix cell", place)
    if not cells:
        return [(np.empty((0, 2), np.int32), None, owners[:0])]
    present = np.ones((n, columns.size), dtype=bool)
    if not whole:
        present = np.triu(present) if header.format == "upperhalf" else np.tril(present)
    np.fill_diagonal(present, header.diagonal)
    ends = np.argwhere(present).astype(np.int32)
    at = top + np.arange(cells) + rows.embedded * (ends[:, 0] + 1)
    label_at = top + np.searchsorted(ends[:, 0], np.arange(n)) + np.arange(n)
    found = []
    for start in range(0, count * size, size):
        across = columns.positions(words.take(slice(start, start + top))) if top else None
        down = rows.positions(words.take(start + label_at)) if rows.embedded else None
        values = real_numbers(words.take(start + at))
        ties = np.flatnonzero(values)
        pairs = [
            ends[ties, k] if to is None else to[ends[ties, k]]
            for k, to in enumerate((down, across))
        ]
        lines = body.numbers[owners[start + at[ties]]]
        weights = values[ties] if (values[ties] != 1).any() else None
        found.append((np.column_stack(pairs), weights, lines))
    return found


def _ends(sources: Texts, targets: Texts, rows: Axis, columns: Axis) -> Nodes:
    if rows is not columns:
        return np.column_stack([rows.positions(sources), columns.positions(targets)])
    begins = np.column_stack([sources.begins, targets.begins]).ravel()
    ends = np.column_stack([sources.ends, targets.ends]).ravel()
    return rows.positions(Texts(sources.data, begins, ends)).reshape(-1, 2)


def _list(body: Lines, header: Header, rows: Axis, columns: Axis) -> Ties:
    if header.format == "nodelist1b":
        words, owners = body.without(1).flat()
        refuse_word(
            body.column(0),
            body.column(0).parsed[0] != body.counts - 1,
            "is not the number of neighbours",
        )
        refuse_word(body.column(0), np.arange(len(body)) >= rows.size, "begins a row too many")
        ends = np.column_stack([owners.astype(np.int32), columns.positions(words)])
        return ends, None, body.numbers[owners]
    if "node" in header.format:
        # Embedded labels are numbered as they come, and a line may hold just a lone node.
        rows.positions(body.flat()[0] if rows is columns else body.column(0))
        words, owners = body.without(1).flat()
        return _ends(body.column(0).take(owners), words, rows, columns), None, body.numbers[owners]
    body.expect(2, 3, "two nodes and perhaps a value")
    weights, valued = None, body.counts == 3
    if valued.any():
        weights = np.ones(len(body))
        weights[valued] = real_numbers(body.take(valued).column(2))
    return _ends(body.column(0), body.column(1), rows, columns), weights, body.numbers


def _read_data(data: bytes, start: int, header: Header, rows: Axis, columns: Axis) -> list[Ties]:
    count = header.counts.get("nm", 1)
    is_numbered_list = header.format.startswith("edge") and count == 1 and not header.embedded
    sizes = rows.size, columns.size
    if is_numbered_list and (plain := plain_entries(data, start, sizes, valued=False)):
        # Only a value can be refused later, so no line will be asked for.
        return [(plain[0], None, np.empty(0, np.int64))]
    body, place = Lines.split(data, start, ",").content(""), line_at(data, start)
    if header.format in _MATRICES:
        return _matrices(body, header, rows, columns, place)
    cuts = [-1, *np.flatnonzero(body.starting("!") & (body.counts == 1)).tolist(), len(body)]
    pieces = [body.take(slice(a + 1, b)) for a, b in itertools.pairwise(cuts)]
    pieces = pieces[:-1] if len(pieces) > count and not len(pieces[-1]) else pieces
    check_count(len(pieces), count, "list", place)
    return [_list(piece, header, rows, columns) for piece in pieces]


def _combine(draft: Draft, matrices: list[Ties], names: list[str]) -> None:
    """Make an edge of each pair that any matrix links, and a column of each matrix."""
    ends = np.concatenate([ties[0] for ties in matrices])
    draft.ends, edge = np.unique(ends, axis=0, return_inverse=True)
    check_width(len(matrices), len(draft.ends))
    parts = np.split(edge.ravel(), np.cumsum([len(ties[0]) for ties in matrices]))
    for name, (_, weights, _), at in zip(names, matrices, parts, strict=False):
        column = np.bincount(at, weights, len(draft.ends)).astype(np.float64)
        draft.edge_columns[unused_name(name, draft.edge_columns)] = column
    draft.notes.append("each matrix is an edge column; part= reads one alone")


def _name_nodes(draft: Draft, axes: tuple[Axis, ...]) -> None:
    found = [axis.ids() for axis in axes]
    ids = [
        numbered_from_one(a.size) if own is None else own
        for a, own in zip(axes, found, strict=True)
    ]
    if any(own is None for own in found):
        labels = [
            a.labels if len(a.labels) == a.size else text_list(own)
            for a, own in zip(axes, ids, strict=True)
        ]
        draft.node_columns["label"] = Texts.of([label for side in labels for label in side])
    draft.ids = ids[0]
    if len(axes) == 2:
        draft.ids, draft.side = join_sides(*ids)
        draft.ends = draft.ends + np.array([0, axes[0].size], dtype=np.int32)
        draft.direction = Direction.UNDIRECTED_BY_DEFAULT


def parse(data: bytes, name: str, options: Options) -> Draft:
    """Return the draft of a DL file."""
    header, start = _read_header(data)
    counts = header.counts
    if "n" not in counts and not {"nr", "nc"} <= counts.keys():
        raise ValueError(f"{line_at(data, start)}: the header gives neither N nor NR and NC")
    rows, columns = header.axis("row", "nr"), header.axis("col", "nc")
    same = rows.size == columns.size and (
        rows.labels == columns.labels or not (rows.labels and columns.labels)
    )
    two_mode = (
        header.format.endswith("2")
        or not same
        or ("n" not in counts and not rows.labels and not header.format.endswith("1"))
    )
    if not two_mode:
        columns.labels = rows.labels = rows.labels or columns.labels
        columns = rows if rows.embedded == columns.embedded else columns
    matrices = _read_data(data, start, header, rows, columns)
    names = header.labels_for(len(matrices), "lev", "mat") or [
        f"matrix_{k}" for k in range(len(matrices))
    ]
    if options.part is not None:
        matrices = [matrices[position_of("part", options.part, names, "matrix")]]
    ends, weights, lines = matrices[0]
    halved = header.format.endswith("half")
    draft = counted_draft(rows.size, ends, Direction.declared(not halved))
    if len(matrices) > 1:
        _combine(draft, matrices, names)
    else:
        draft.place = lambda row: f"line {lines[row]}"
        draft.edge_columns = {} if weights is None else {WEIGHT: weights}
    if two_mode or rows.labels:
        _name_nodes(draft, (rows, columns) if two_mode else (rows,))
    return draft
