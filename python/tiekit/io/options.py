"""What a user can say about a file, and how a refusal names its cause."""

import dataclasses
from collections.abc import Callable, Sequence
from numbers import Integral
from typing import Any, TypeAlias

from tiekit.base import checks
from tiekit.base.result import printable

#: Names the place of a row, as "line 12" or "row 3".
Place: TypeAlias = Callable[[int], str]
_FLAGS = ("directed", "header", "footer", "two_mode", "dayfirst")
_CHOICES = ("source", "target", "weight", "time", "part")


@dataclasses.dataclass(kw_only=True)
class Options:
    """The arguments of :func:`tiekit.read`."""

    format: str | None = None
    directed: bool | None = None
    source: str | int | None = None
    target: str | int | None = None
    weight: str | int | None = None
    time: str | int | None = None
    nodes: Any = None
    header: bool | None = None
    footer: bool | None = None
    two_mode: bool = False
    encoding: str = "utf-8-sig"
    separator: str | None = None
    decimal: str | None = None
    dayfirst: bool | None = None
    comments: str | None = None
    part: str | int | None = None

    @property
    def names_columns(self) -> bool:
        """Whether any column is given a role."""
        return not (self.source is self.target is self.weight is self.time is None)

    def __post_init__(self) -> None:
        flags = self.directed, self.header, self.footer, self.two_mode, self.dayfirst
        for i, value in enumerate(flags):
            if value is not None and value not in (True, False):
                raise ValueError(f"{_FLAGS[i]} must be True or False, not {value!r}")
        for name in _CHOICES if self.part is not None or self.names_columns else ():
            if (value := getattr(self, name)) is None:
                continue
            if isinstance(value, bool) or not isinstance(value, str | Integral):
                raise ValueError(f"{name} must be a name or a position, not {shown(value)}")
        if self.decimal is not None:
            checks.choice("decimal", self.decimal, ".,")
        mark = self.separator
        if mark is not None and (len(mark) != 1 or not mark.isascii() or mark in '"\r\n\0'):
            raise ValueError(f"separator must be one character, such as ';', not {mark!r}")


class FileError(ValueError):
    """A refusal that already names its file."""


class naming:  # noqa: N801
    """A context that puts the file's name in front of any refusal, on one line."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error is None or isinstance(error, FileError):
            return
        if isinstance(error, UnknownNameError):
            raise KeyError(printable(f"{self._name}: {error.args[0]}")) from None
        if isinstance(error, ValueError | MemoryError):
            cause = " ".join(str(error).splitlines()) or "there is not enough memory"
            joint = ", " if cause.startswith(("line ", "row ")) else ": "
            named = MemoryError if isinstance(error, MemoryError) else FileError
            raise named(printable(f"{self._name}{joint}{cause}")) from None


class UnknownNameError(KeyError):
    """An argument names a column or part that is not there."""


def row_place(row: int) -> str:
    """Name a row that has no line."""
    return f"row {row:,} (counting from 0)"


def shown(value: Any) -> str:
    """Return a value from a file, quoted and cut to a readable length."""
    text = repr(value.item() if getattr(value, "ndim", None) == 0 else value)
    return text if len(text) <= 60 else f"{text[:56]}..."


def listed(names: Sequence[Any]) -> str:
    """Return the first of some names, for a message."""
    return ", ".join([*map(shown, names[:12]), *["..."] * (len(names) > 12)]) or "none"


def position_of(argument: str, wanted: Any, names: Sequence[str], kind: str = "column") -> int:
    """Return the position that a name, in any letter case, or a position stands for."""
    if not isinstance(wanted, str):
        if wanted in range(-len(names), len(names)):
            return int(wanted) % len(names)
    else:
        for fold in (str, lambda name: name.strip().casefold()):
            found = [i for i, name in enumerate(names) if fold(name) == fold(wanted)]
            if len(found) > 1:
                raise ValueError(f"several {kind}s are named {wanted!r}; give a position")
            if found:
                return found[0]
    raise UnknownNameError(f"{argument}={wanted!r} names no {kind}; there are: {listed(names)}")


def choose_part(options: Options, names: Sequence[str], kind: str) -> int:
    """Return which of a file's sheets, graphs or members to read."""
    if options.part is not None:
        return position_of("part", options.part, names, kind)
    if len(names) > 1:
        raise ValueError(
            f"it holds {len(names):,} {kind}s ({listed(names)}); "
            "choose one with part=, by name or position"
        )
    if not names:
        raise ValueError(f"it holds no {kind}")
    return 0
