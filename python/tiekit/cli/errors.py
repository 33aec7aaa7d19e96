"""The library's errors, in the words of the command line."""

import re

from tiekit.base.result import printable

_SPELLINGS = {
    "directed=True": "--directed",
    "directed=False": "--undirected",
    "directed=": "--directed or --undirected",
    "header=True": "--header",
    "header=False": "--no-header",
    "header=": "--header or --no-header",
    "footer=True": "--footer",
    "footer=False": "--no-footer",
    "footer=": "--footer or --no-footer",
    "dayfirst=True": "--day-first",
    "dayfirst=False": "--month-first",
    "two_mode=True": "--two-mode",
    "weight=None": "--unweighted",
}
_VALUED = (
    "format",
    "source",
    "target",
    "weight",
    "time",
    "nodes",
    "encoding",
    "distance",
    "separator",
    "decimal",
    "comments",
    "part",
    "probability",
)
_ARGUMENT = re.compile(rf"(?<![^\s(])({'|'.join([*_SPELLINGS, *(f'{n}=' for n in _VALUED)])})(\S?)")
_SUBJECT = re.compile(r"^(k|method|probability|samples|seed|threads|separator|decimal)(?= must )")


def _as_option(found: re.Match[str]) -> str:
    argument, after = found.groups()
    if argument in _SPELLINGS:
        return _SPELLINGS[argument] + after
    return f"--{argument[:-1]}{'' if after in ',.;)' else ' '}{after}"


def explain(error: Exception | str) -> str:
    """Return an error as one line that names options, not Python arguments."""
    if isinstance(error, OSError) and error.filename:
        return printable(f"{error.filename}: {error.strerror}")
    message = str(error.args[0] if isinstance(error, KeyError) else error) or "out of memory"
    message = _SUBJECT.sub(lambda found: "-k" if found[0] == "k" else f"--{found[0]}", message)
    return printable(_ARGUMENT.sub(_as_option, message))
