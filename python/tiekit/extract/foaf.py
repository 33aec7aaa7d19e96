"""Friend-of-a-friend files, read into a graph of people."""

import collections
import hashlib
import itertools
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from tiekit.base import checks
from tiekit.base.types import Array
from tiekit.extract.mailboxes import Paths, path_list
from tiekit.extract.pairs import distinct_pairs, pair_graph
from tiekit.extract.rdf import FORMATS, parse_rdf
from tiekit.graph import Graph
from tiekit.graph.graph import SIDE
from tiekit.graph.labels import object_array
from tiekit.graph.rows import Rows

FOAF = "http://xmlns.com/foaf/0.1/"
_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
_SAME_AS = "http://www.w3.org/2002/07/owl#sameAs"
_TITLES = (
    "http://purl.org/dc/elements/1.1/title",
    "http://purl.org/dc/terms/title",
    "http://www.w3.org/2000/01/rdf-schema#label",
    f"{FOAF}name",
)
# What generators write for someone who gave no address; it must not make them all one person.
_BLANK_SUMS = {hashlib.sha1(text, usedforsecurity=False).hexdigest() for text in (b"", b"mailto:")}

#: A URI or a literal as text; or a blank node, as a number.
Term: TypeAlias = str | int


def read_foaf(path: Paths, *, relation: str = "knows", format: str | None = None) -> Graph:
    """Read FOAF files into a graph of who knows whom. Nothing is fetched from the network.

    Persons who share an ``mbox``, an ``mbox_sha1sum`` or a ``homepage``, or are ``owl:sameAs``, are
    one node. Its label is its name; a number tells namesakes apart. Needs the extra "foaf".

    Parameters
    ----------
    path : path or list of paths
        Files, or folders of them.
    relation : {"knows", "interest"}
        The directed graph of ``foaf:knows``, or the two-mode graph of people and their interests,
        as :func:`tiekit.summarize.interest_map` takes it.
    format : {"xml", "turtle", "n3", "nt", "nquads", "trig", "json-ld"}, optional
        By default, told from each file.

    Returns
    -------
    Graph
        For "knows", with the node columns "name", "uri", "mbox", "homepage" and "interests".

    Examples
    --------
    >>> with open("ana.ttl", "w") as file:
    ...     print('@prefix : <http://xmlns.com/foaf/0.1/> .',
    ...           '[] :name "Ana"; :knows [ :name "Bo" ] .', file=file)
    >>> g = tk.extract.read_foaf("ana.ttl")
    >>> g.labels[g.edges].tolist()
    [['Ana', 'Bo']]
    """
    checks.choice("relation", relation, ("knows", "interest"))
    checks.choice("format", format, (None, *FORMATS))
    checks.require("rdflib", "foaf")
    facts = _Facts([file for one in path_list(path) for file in _files(one)], format)
    person = _merged_people(facts)
    n = max(person.values(), default=-1) + 1

    def stated(*names: str) -> Iterator[tuple[int, Term]]:
        for subject, value in (fact for name in names for fact in facts.of(FOAF + name)):
            if subject in person and value != "":
                yield person[subject], value

    def first(values: Iterable[tuple[int, Term]]) -> dict[int, str]:
        found: dict[int, str] = {}
        for at, value in values:
            if isinstance(value, str):
                found.setdefault(at, value)
        return found

    def column(values: Mapping[int, Any], missing: Any = "") -> Array:
        return object_array([values.get(at, missing) for at in range(n)])

    given = first(stated("givenName", "givenname", "firstName"))
    family = first(stated("familyName", "family_name", "surname", "lastName"))
    joined = {at: f"{given.get(at, '')} {family.get(at, '')}".strip() for at in given | family}
    known = {
        "name": first(stated("nick")) | joined | first(stated("name")),
        "uri": first((at, term) for term, at in person.items()),
        "mbox": first(stated("mbox")),
        "homepage": first(stated("homepage")),
    }
    title = {s: v for name in _TITLES[::-1] for s, v in facts.of(name) if isinstance(v, str) and v}
    liked: dict[int, dict[str, None]] = collections.defaultdict(dict)
    for at, term in stated("interest", "topic_interest"):
        if isinstance(name := title.get(term, term), str):
            liked[at][name] = None
    interests = column({at: tuple(names) for at, names in liked.items()}, ())
    best = first(item for values in known.values() for item in values.items() if item[1])
    shown = column(best, "unnamed").tolist()
    if relation == "interest":
        return _interest_graph(shown, interests.tolist())
    knows = (person[term] for pair in facts.of(f"{FOAF}knows") for term in pair)
    ends = np.fromiter(knows, dtype=np.int32).reshape(-1, 2)
    pairs, _ = distinct_pairs(ends[ends[:, 0] != ends[:, 1]], n, directed=True)
    node_data = {name: column(values) for name, values in known.items()} | {"interests": interests}
    return pair_graph(_told_apart(shown), pairs, {}, directed=True, node_data=node_data)


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(file for file in path.rglob("[!.]*") if file.is_file())


class _Facts:
    """The triples of several files, by predicate."""

    def __init__(self, files: list[Path], format: str | None) -> None:
        blanks = itertools.count()
        self._facts: dict[str, list[Array]] = collections.defaultdict(list)
        for file in files:
            texts, triples = parse_rdf(file, format)
            terms = object_array([next(blanks) if text is None else text for text in texts])
            for predicate, rows in triples.items():
                self._facts[predicate].append(terms[rows.T])
        self.bases = {file.resolve().as_uri() for file in files}

    def of(self, predicate: str) -> Iterator[tuple[Term, Term]]:
        """Yield the subject and the value of each triple, in the order of the files."""
        for subjects, values in self._facts[predicate]:
            yield from zip(subjects, values, strict=True)


def _merged_people(facts: _Facts) -> dict[Term, int]:
    """Return the number of the person that each term stands for."""
    from tiekit.structure import components

    people = [term for pair in facts.of(f"{FOAF}knows") for term in pair]
    people += [subject for subject, kind in facts.of(_TYPE) if kind == f"{FOAF}Person"]
    people += [subject for subject, _ in facts.of(f"{FOAF}interest")]
    # A group or a firm may share its home page with its members without being one of them.
    others = {
        s
        for s, kind in facts.of(_TYPE)
        if kind in (f"{FOAF}Organization", f"{FOAF}Group", f"{FOAF}Project")
    }
    links: list[tuple[Any, Any]] = list(facts.of(_SAME_AS))
    for name in ("mbox", "mbox_sha1sum", "homepage"):
        for subject, value in facts.of(FOAF + name):
            if (
                isinstance(value, str)
                and subject not in others
                and not (name == "mbox" and value in facts.bases)
            ):
                links += [
                    (subject, (name[:4], key))
                    for key in _identifiers(name, value)
                    if key not in facts.bases
                ]
    number: dict[Any, int] = {}
    for term in people:
        number.setdefault(term, len(number))
    named = len(number)
    ends = [number.setdefault(term, len(number)) for link in links for term in link]
    g = Graph.from_edges(np.array(ends, dtype=np.int32).reshape(-1, 2), num_nodes=len(number))
    group = components(g).membership
    # Components are numbered by their first nodes, and the people came first.
    count = int(group[:named].max(initial=-1)) + 1
    found = zip(number, group.tolist(), strict=True)
    return {term: at for term, at in found if at < count and not isinstance(term, tuple)}


def _identifiers(name: str, value: str) -> list[str]:
    """Return what a value identifies its owner by; nothing for a blank left by a generator."""
    if name == "homepage":
        return [value.rstrip("/")] if value.partition(":")[2].strip("/") else []
    sums = [value.lower()]
    if name == "mbox":
        address = value[7:] if value.lower().startswith("mailto:") else value
        spellings = (
            f"mailto:{spelling}".encode(errors="replace") for spelling in (address, address.lower())
        )
        sums = [hashlib.sha1(text, usedforsecurity=False).hexdigest() for text in spellings]
    return [digest for digest in sums if digest and digest not in _BLANK_SUMS]


def _told_apart(names: list[str]) -> Array:
    taken, seen, labels = set(names), collections.Counter[str](), []
    for name in names:
        label = name
        seen[name] += 1
        while seen[name] > 1 and (label := f"{name} ({seen[name]})") in taken:
            seen[name] += 1
        labels.append(label)
    return object_array(labels)


def _interest_graph(people: list[str], interests: list[tuple[str, ...]]) -> Graph:
    names = list(dict.fromkeys(name for found in interests for name in found))
    position = {name: len(people) + at for at, name in enumerate(names)}
    ends = np.array(
        [(at, position[name]) for at, found in enumerate(interests) for name in found],
        dtype=np.int32,
    )
    side = np.repeat(np.array([0, 1], dtype=np.int8), [len(people), len(names)])
    rows = Rows(len(side), ends, {}, directed=False)
    return Graph(
        labels=_told_apart(people + names), rows=rows, node_data={SIDE: side}, two_mode=True
    )
