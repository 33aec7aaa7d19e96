"""Friend-of-a-friend files, read into a graph of people."""

import collections
import hashlib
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

#: A URI or a literal as text; or a blank node, as its file's number and its name there.
Term: TypeAlias = str | tuple[int, str]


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
    facts = _Facts([file for one in path_list(path) for file in _files(one)], format)
    person = _merged_people(facts)
    n = max(person.values(), default=-1) + 1

    def gathered(*names: str) -> list[list[Term]]:
        values: list[dict[Term, None]] = [{} for _ in range(n)]
        for subject, value in (fact for name in names for fact in facts.of(FOAF + name)):
            if subject in person and value:
                values[person[subject]][value] = None
        return [list(found) for found in values]

    def first(values: list[list[Term]]) -> Array:
        return object_array(
            [next((v for v in found if isinstance(v, str)), "") for found in values]
        )

    given, family = (
        gathered("givenName", "givenname", "firstName"),
        gathered("familyName", "family_name", "surname", "lastName"),
    )
    joined = [f"{a} {b}".strip() for a, b in zip(first(given), first(family), strict=True)]
    uris: list[list[Term]] = [[] for _ in range(n)]
    for term, at in person.items():
        uris[at].append(term)
    title = {s: v for name in _TITLES[::-1] for s, v in facts.of(name) if isinstance(v, str) and v}
    interests = [
        tuple(
            dict.fromkeys(name for term in found if isinstance(name := title.get(term, term), str))
        )
        for found in gathered("interest", "topic_interest")
    ]
    columns = {
        "name": first(
            [
                [*a, *filter(None, [b]), *c]
                for a, b, c in zip(gathered("name"), joined, gathered("nick"), strict=True)
            ]
        ),
        "uri": first(uris),
        "mbox": first(gathered("mbox")),
        "homepage": first(gathered("homepage")),
    }
    shown = [next(filter(None, row), "unnamed") for row in zip(*columns.values(), strict=True)]
    if relation == "interest":
        return _interest_graph(shown, interests)
    ends = np.array(
        [(person[a], person[b]) for a, b in facts.of(f"{FOAF}knows")], dtype=np.int32
    ).reshape(-1, 2)
    pairs, _ = distinct_pairs(ends[ends[:, 0] != ends[:, 1]], n, directed=True)
    node_data = columns | {"interests": object_array(interests)}
    return pair_graph(_told_apart(shown), pairs, {}, directed=True, node_data=node_data)


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(file for file in path.rglob("[!.]*") if file.is_file())


class _Facts:
    """The triples of several files, by predicate."""

    def __init__(self, files: list[Path], format: str | None) -> None:
        self._rdflib = checks.require("rdflib", "foaf")
        self._stores = [parse_rdf(file, format) for file in files]
        self.bases = {file.resolve().as_uri() for file in files}

    def of(self, predicate: str) -> list[tuple[Term, Term]]:
        """Return the subject and the value of each triple, in the order of the files."""
        pattern = (None, self._rdflib.URIRef(predicate), None)
        return [
            (self._term(subject, number), self._term(value, number))
            for number, store in enumerate(self._stores)
            for (subject, _, value), _ in store.triples(pattern, None)
        ]

    def _term(self, node: Any, file: int) -> Term:
        return (file, str(node)) if isinstance(node, self._rdflib.BNode) else str(node).strip()


def _merged_people(facts: _Facts) -> dict[Term, int]:
    """Return the number of the person that each term stands for."""
    from tiekit.structure import components

    people = [term for pair in facts.of(f"{FOAF}knows") for term in pair]
    people += [subject for subject, kind in facts.of(_TYPE) if kind == f"{FOAF}Person"]
    people += [subject for subject, _ in facts.of(f"{FOAF}interest")]
    links: list[tuple[Any, Any]] = [(term, term) for term in people]
    # A group or a firm may share its home page with its members without being one of them.
    others = {
        s
        for s, kind in facts.of(_TYPE)
        if kind in (f"{FOAF}Organization", f"{FOAF}Group", f"{FOAF}Project")
    }
    links += facts.of(_SAME_AS)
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
    number = {term: at for at, term in enumerate(dict.fromkeys(t for link in links for t in link))}
    g = Graph.from_edges([(number[a], number[b]) for a, b in links], num_nodes=len(number))
    group = components(g).membership.tolist()
    # Components are numbered by their first nodes, and the people came first.
    count = max((group[number[term]] for term in people), default=-1) + 1
    return {t: group[at] for t, at in number.items() if group[at] < count and not _is_key(t)}


def _is_key(term: Any) -> bool:
    return isinstance(term, tuple) and isinstance(term[0], str)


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
