"""LaTeX in titles, abstracts and names, as plain text.

pylatexenc knows the accents and symbols. It is asked about one macro at a time, and the answers are kept: parsing
whole abstracts is a hundred times slower, and would take the "%" of "a 5% gain" for a comment.
"""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

_GROUP = r"\{(?:[^{}]|\{[^{}]*+\}){0,1000}+\}"
_DROPPED = re.compile(
    r"[ ~]?\\(?:cite[a-z]*|newcite|(?:eq|auto|c)?ref|label|footnote|thanks|[hv]space|begin|end|href|color|textcolor)"
    rf"\*?(?:\[[^\]]{{0,100}}\]){{0,2}}{_GROUP}"
)
# A dollar sign that is followed by a space opens no formula, and one after a space or before a digit closes none.
_FORMULA = re.compile(
    r"\$\$([^$]{1,2000})\$\$|(?<!\\)\$(?!\s)([^$]{1,500})(?<![\s\\(])\$(?!\d)|(?<!\\)\$([^$\\]{0,200}\\[^$]{1,300})\$"
    r"|\\[(\[](.{1,500}?)\\[)\]]"
)
_ACCENT = r"""\\(?:[`'^"~=.] ?|[bcdHkruv](?: |(?=\{)))(?:\{ ?(?:\\[ij]|[A-Za-z]) ?\}|\\[ij]\b ?|[A-Za-z])"""
_MACRO = re.compile(rf"({_ACCENT})|\\([A-Za-z]+)( ?)|\\(.)")
_FRACTION = re.compile(rf"\\[dt]?frac ?({_GROUP})({_GROUP})")
_LETTERS = frozenset(["ss", "o", "O", "l", "L", "aa", "AA", "ae", "AE", "oe", "OE", "i", "j"])
_NAMES = {"LaTeX": "LaTeX", "TeX": "TeX", "BibTeX": "BibTeX", "textless": "<", "textgreater": ">", "par": " "}


def without_latex(text: str) -> str:
    """For text that may or may not hold LaTeX: prices, and braces in text with no macro, stay."""
    if "\\" not in text:
        return _FORMULA.sub(_formula, text) if "$" in text else text
    text = _DROPPED.sub(lambda m: " " if m[0].startswith((" \\href", " \\textcolor", " \\color")) else "", text)
    text = _FRACTION.sub(r"\1/\2", _FORMULA.sub(_formula, text))
    return _without_braces(_MACRO.sub(_macro, re.sub(r"(?<=[\w.])~(?=[\w\\(])", " ", text)))


def from_latex(text: str) -> str:
    """For text that is LaTeX for certain, as a BibTeX field is."""
    text = _without_braces(without_latex(text))
    if "~" in text:
        text = re.sub(r"(?<=[\w.,])~", " ", text)
    return text.replace("---", "—").replace("--", "–").replace("``", "“").replace("''", "”")


def _without_braces(text: str) -> str:
    return text.replace("{", "").replace("}", "")


def _formula(match: re.Match[str]) -> str:
    formula = re.sub(r"(?<!\\)[_^]", "", match[match.lastindex or 0].replace("^\\circ", "°").strip())
    return formula if "\\" in formula else _without_braces(formula)


def _macro(match: re.Match[str]) -> str:
    accent, name, space, character = match.groups()
    if accent:
        return unicodedata.normalize("NFC", _convert(re.sub(r"\\([ij])\b ?", r"{\1}", accent)))
    if name:
        return (_NAMES.get(name) or _convert(f"\\{name}{{}}")) + ("" if name in _LETTERS else space)
    return " " if character in " ,;:\\" else "" if character in "-/!@()[]" else character


@lru_cache(maxsize=4096)
def _convert(macro: str) -> str:
    try:
        text = _converter().latex_to_text(macro)
    except (ValueError, TypeError, IndexError, KeyError, AttributeError):  # a macro that needs its arguments
        return ""
    return text if len(text) <= 8 and "%s" not in text else ""


@cache
def _converter() -> Any:
    import logging

    from pylatexenc.latex2text import LatexNodes2Text

    logging.getLogger("pylatexenc").setLevel(logging.ERROR)
    return LatexNodes2Text()
