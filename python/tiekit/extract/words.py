"""From texts to counts of terms, and from counts to tf-idf weights."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from tiekit.base import checks
from tiekit.base.result import brief
from tiekit.base.types import Array, Floats, Ints, Nodes
from tiekit.graph.labels import is_missing, label_array, number_ids, object_array
from tiekit.graph.ranking import largest

#: "english" for scikit-learn's list, or the words to drop.
StopWords: TypeAlias = str | Collection[str] | None

_TOKEN = re.compile(r"\w\w+")


class Terms(NamedTuple):
    """A sparse document-by-term matrix of counts, and the terms."""

    counts: Any
    vocabulary: Array


def lowered(text: str) -> str:
    """Return text in lower case, with each accented letter in one spelling."""
    return unicodedata.normalize("NFC", text).lower()


def tokens(document: Any) -> list[Any]:
    """Return the tokens of a text; a list of tokens stands as given. A missing text has none."""
    if isinstance(document, str):
        return _TOKEN.findall(lowered(document))
    if isinstance(document, list):
        return document
    if isinstance(document, Iterable) and not isinstance(document, bytes):
        return list(document)
    if is_missing(document):
        return []
    raise ValueError(f"a document is text or a list of tokens, not {brief(document)}")


def as_list(name: str, items: Any) -> list[Any]:
    """Return one item a document as a list."""
    if isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable):
        raise ValueError(f"{name} must be a list with one entry a document, not {brief(items)}")
    return list(items.to_pylist() if hasattr(items, "to_pylist") else items)


def count_terms(documents: Iterable[Any], stop_words: StopWords = None) -> Terms:
    """Count each document's terms, which come out sorted."""
    import scipy.sparse

    library = checks.require("sklearn.feature_extraction.text", "learn")
    if isinstance(stop_words, str):
        checks.choice("stop_words", stop_words, ("english",))
        stop_words = library.ENGLISH_STOP_WORDS
    documents = list(documents)
    if not any(map(_has_tokens, documents)):
        return Terms(scipy.sparse.csr_array((len(documents), 0)), object_array([]))
    vectorizer = library.CountVectorizer(analyzer=tokens, dtype=np.float64)
    counts = scipy.sparse.csr_array(vectorizer.fit_transform(documents))
    vocabulary = vectorizer.get_feature_names_out()
    if stop_words is not None:
        stopped = set(stop_words) | {lowered(word) for word in stop_words if isinstance(word, str)}
        kept = np.flatnonzero([term not in stopped for term in vocabulary.tolist()])
        counts, vocabulary = counts[:, kept], vocabulary[kept]
    counts.sort_indices()
    return Terms(counts, vocabulary)


def _has_tokens(document: Any) -> bool:
    return hasattr(document, "__next__") or bool(tokens(document))


def known_terms(document: Any, position: Mapping[Any, int]) -> Ints:
    """Return the positions of a document's tokens, less those that the vocabulary lacks."""
    return np.array([position[t] for t in tokens(document) if t in position], dtype=np.int64)


def term_positions(vocabulary: Array) -> dict[Any, int]:
    """Return each term's position."""
    return {term: at for at, term in enumerate(vocabulary.tolist())}


def pooled(counts: Any, owner: Array, owners: int) -> Any:
    """Add up the rows of each owner."""
    import scipy.sparse

    entries = counts.tocoo()
    shape = (owners, counts.shape[1])
    return scipy.sparse.csr_array((entries.data, (owner[entries.row], entries.col)), shape=shape)


def document_frequency(counts: Any) -> Ints:
    """Return the number of rows that use each term."""
    return np.bincount(counts.indices, minlength=counts.shape[1])


def inverse_frequency(counts: Any, *, plain: bool = False) -> Floats:
    """Return each term's idf."""
    n, used = counts.shape[0], document_frequency(counts)
    return np.log(max(n, 1) / np.maximum(used, 1)) if plain else np.log((1 + n) / (1 + used)) + 1


def tf_idf(counts: Any, *, plain: bool = False, sublinear: bool = False) -> Any:
    """Return the counts weighted by idf, in rows of length 1."""
    weights = counts.copy()
    if sublinear:
        weights.data = 1 + np.log(weights.data)
    weights.data *= inverse_frequency(counts, plain=plain)[weights.indices]
    weights.eliminate_zeros()
    weights.data /= np.repeat(np.sqrt(weights.power(2).sum(axis=1)), np.diff(weights.indptr))
    return weights


def top_of_rows(matrix: Any, names: Array, k: int) -> Array:
    """Return for each row of a sparse matrix a tuple of the names of its largest entries."""
    matrix.sort_indices()
    spans = zip(matrix.indptr[:-1].tolist(), matrix.indptr[1:].tolist(), strict=True)
    best = (matrix.indices[a:b][largest(matrix.data[a:b], k)] for a, b in spans)
    return object_array([tuple(names[columns].tolist()) for columns in best])


class Credits(NamedTuple):
    """The people of each document d: ``people[offsets[d]:offsets[d + 1]]``."""

    labels: Array
    offsets: Ints
    people: Nodes

    @property
    def documents(self) -> Ints:
        """The document of each entry of `people`."""
        return np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))


def credits_of(name: str, groups: Any, documents: int | None = None) -> Credits:
    """Number the people of each document, given as one label or a collection of them."""
    listed = [_members(group) for group in as_list(name, groups)]
    if documents is not None and len(listed) != documents:
        raise ValueError(
            f"{name} needs one entry for each of {documents:,} documents, but got {len(listed):,}"
        )
    labels, people = number_ids(label_array([person for group in listed for person in group]))
    offsets = np.cumsum([0, *map(len, listed)], dtype=np.int64)
    return Credits(labels, offsets, people)


def _members(group: Any) -> list[Any]:
    if isinstance(group, str | int):
        return [group]
    if isinstance(group, set | frozenset):
        # The order of a set differs from run to run.
        group = sorted(group, key=str)
    single = isinstance(group, str | bytes) or not isinstance(group, Iterable)
    return [
        person for person in dict.fromkeys([group] if single else group) if not is_missing(person)
    ]
