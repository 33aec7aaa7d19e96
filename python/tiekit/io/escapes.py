"""How text that a format cannot hold as it is gets written, and read back."""

import re

#: A comment in written files whose labels are text, though each looks like an integer.
TEXT_IDS = "tiekit: the ids are text"

_ENTITY = re.compile(r"&(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]*);")
# What a spreadsheet would run, behind any apostrophes that the text has of its own.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[-=+@＝＋－＠])")


def _character(match: re.Match[str]) -> str:
    name = match[1]
    if name[0] != "#":
        from html.entities import html5

        return html5.get(f"{name};", match[0])
    code = int(name[2:], 16) if name[1] in "xX" else int(name[1:])
    return match[0] if code > 0x10FFFF or 0xD800 <= code <= 0xDFFF else chr(code)


def decode_entities(texts: list[str]) -> list[str]:
    """Turn each ``&#233;`` or ``&eacute;`` into its character."""
    return [_ENTITY.sub(_character, text) if "&" in text else text for text in texts]


def encode_entities(text: str, unsafe: re.Pattern[str]) -> str:
    """Write each unsafe character as an entity."""
    named = {'"': "&quot;", "&": "&amp;", "<": "&lt;", ">": "&gt;"}

    def entity(match: re.Match[str]) -> str:
        return named.get(match[0]) or f"&#{ord(match[0])};"

    return unsafe.sub(entity, text)


def guard_formula(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguard_formula(text: str) -> str:
    """Undo `guard_formula`."""
    return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text
