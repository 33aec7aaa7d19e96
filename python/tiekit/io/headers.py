"""The names that people give to the columns of an edge table."""

import functools
import re
from collections.abc import Sequence
from typing import NamedTuple


def _pairs(text: str) -> list[tuple[str, str]]:
    return [(pair.split(">")[0], pair.split(">")[1]) for pair in text.split()]


_DIRECTED = _pairs(
    "sender>recipient sender>receiver sender>recipients sender>to from>recipient caller>callee "
    "caller>receiver citing>cited follower>followee follower>followed follower>following "
    "payer>payee lender>borrower exporter>importer rater>ratee truster>trustee trustor>trustee "
    "retweeter>retweeted predator>prey"
)
_NEUTRAL = _pairs(
    "source>target src>dst from>to source>destination src>dest src>tgt src>trg source>dest "
    "src>target source>sink origin>destination origin>dest orig>dest ego>alter init>term "
    "subject>object parent>child"
)
_SOURCES = {source for source, _ in _DIRECTED + _NEUTRAL}
# These pairs can as well be other columns, or the ids of a first edge.
_WEAK = _pairs("u>v i>j start>end head>tail left>right")
_AFFIX = re.compile(
    r"^(?:node|vertex)|(?:node|vertex|user|n)?(?:ids?|name|label)?$|(?:email|address)$"
)
_NUMBERED = re.compile(r"(.+?)[ _.-]?([01ax])")
_NEXT = {"0": "1", "1": "2", "a": "b", "x": "y"}
_NODE_WORDS = re.compile(
    "node|vertex|id|nodeid|person|user|userid|actor|name|author|character|member|protein|gene|"
    "player|team|country|word|friend|event|item|group|movie|film|paper|product|company|club|v|n"
)

TIME_NAMES = ("time", "timestamp", "datetime", "date", "unixtime", "sent", "createdat")
#: Columns that tell about a tie, and are never one of its ends.
VALUE_NAMES = frozenset(
    [
        *TIME_NAMES,
        *["weight", "value", "count", "rating", "score", "strength", "amount", "length"],
        *["distance", "sign", "year"],
        *["type", "id", "label", "kind", "relation", "interaction", "direction", "edgetype"],
    ]
)
#: The names under which Gephi's "Directed" and "Undirected" are looked for.
DIRECTION_NAMES = ("Type", "Direction", "Edge type")
NODE_ID_NAMES = ("id", "node", "nodeid", "vertex", "key", "label", "name")


class Ends(NamedTuple):
    """Two columns whose names make them a source and a target."""

    source: int
    target: int
    directed: bool
    #: Whether the names could hardly be anything else.
    sure: bool


@functools.lru_cache(maxsize=4096)
def key(name: str) -> str:
    """Return a name without its case, spaces and punctuation."""
    return "".join(filter(str.isalnum, name.casefold()))


def name_nodes(names: Sequence[str]) -> bool:
    """Return whether all the names are such words as person and event."""
    return all(len(name) > 1 and _NODE_WORDS.fullmatch(key(name)) for name in names)


def may_name_ends(letters: str) -> bool:
    """Return whether words that run together hold any that surely names a source."""
    return any(map(letters.lower().__contains__, _SOURCES))


def named_ends(names: Sequence[str]) -> list[Ends]:
    """Return the pairs of columns that are named as ends; only those of the clearest kind."""
    return _named_ends(tuple(names)) if len(names) > 1 else []


@functools.lru_cache(maxsize=64)
def _named_ends(names: tuple[str, ...]) -> list[Ends]:
    if all(not name or name.isdecimal() for name in names):
        return []
    exact = [key(name) for name in names]
    bare = [_AFFIX.sub("", name) for name in exact]
    known = _DIRECTED + _NEUTRAL
    for keys, pairs in ((exact, known), (bare, known), (exact, None), (bare, _WEAK)):
        where: dict[str, list[int]] = {}
        for i, name in enumerate(keys):
            where.setdefault(name, []).append(i)
        if pairs is None:
            numbered = filter(None, map(_NUMBERED.fullmatch, where))
            pairs = [(m[0], m[1] + _NEXT[m[2]]) for m in numbered if _NODE_WORDS.fullmatch(m[1])]
        found = [
            Ends(i, j, (a, b) in _DIRECTED, (a, b) in known)
            for a, b in pairs
            if a in where and b in where
            for i in where[a][:2]
            for j in where[b][:2]
        ]
        if found:
            return found
    return []
