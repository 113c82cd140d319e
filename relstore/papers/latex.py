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
    r"\\(?:cite[a-z]*|newcite|(?:eq|auto|c)?ref|label|footnote|thanks|[hv]space|begin|end|href|color|textcolor)"
    rf"\*?(?:\[[^\]]{{0,100}}\]){{0,2}}{_GROUP}"
)
# Springer wraps each formula of an abstract in a whole document.
_PREAMBLE = re.compile(r"\\documentclass\b.{0,600}?\\begin\{document\}", re.S)
_TIE = re.compile(r"~(?<=[\w.,]~)(?!(?<=\d~)\d)")  # but "20~30" is a range
# A dollar sign that is followed by a space opens no formula, and one after a space or before a digit closes none.
_FORMULA = re.compile(
    r"\$\$([^$]{1,2000})\$\$|(?<!\\)\$(?!\s)([^$]{1,500})(?<![\s\\(])\$(?!\d)|(?<!\\)\$([^$\\]{0,200}\\[^$]{1,300})\$"
    r"|\\[(\[](.{1,500}?)\\[)\]]"
)
_ACCENT = r"""\\(?:[`'^"~=.] ?|[bcdHkruv](?: |(?=\{)))(?:\{ ?(?:\\[ij]|[A-Za-z]) ?\}|\\[ij]\b ?|[A-Za-z])"""
_MACRO = re.compile(rf"({_ACCENT})|\\([A-Za-z]+)( ?)|\\(.)")
_SCRIPT = re.compile(r"(?<!\\)[_^]\{([\w ,.+-]{0,30})\}")
_FRACTION = re.compile(rf"\\[dt]?frac ?({_GROUP})({_GROUP})")
# Exports that drop the dollar signs of "En$\rightarrow$De" glue the next word to the macro.
_SYMBOL_AND_WORD = re.compile(r"(\w+arrow|to|times|alpha|beta|gamma|delta|mu|sim)([A-Z]\w*)")
# Mendeley and OpenAlex leave "\n" for a line's end, with the next word glued to it.
_LINE_END_AND_WORD = re.compile(r"[rt]|(?!noindent|normal|newline|nonumber|nolimits|nobreak)n[A-Za-z]*")
_LETTERS = frozenset(["ss", "o", "O", "l", "L", "aa", "AA", "ae", "AE", "oe", "OE", "i", "j"])
_NAMES = {"LaTeX": "LaTeX", "TeX": "TeX", "BibTeX": "BibTeX", "textless": "<", "textgreater": ">", "par": " "}
_NAMES |= {"url": ""}


def without_latex(text: str) -> str:
    """For text that may or may not hold LaTeX: prices, and braces in text with no macro, stay."""
    if "_{" in text or "^{" in text:
        text = _SCRIPT.sub(r"\1", text)
    if "\\" not in text:
        return _FORMULA.sub(_formula, text) if "$" in text else text
    text = _PREAMBLE.sub("", text).replace("$\\backslash$", "\\").replace("\\%", "%").replace("\\&", "&")
    if "$" in text or "\\(" in text or "\\[" in text:
        text = _FORMULA.sub(_formula, text)
    if "\\" in text:
        text = _MACRO.sub(_macro, _FRACTION.sub(r"\1/\2", _DROPPED.sub("", _TIE.sub(" ", text))))
        text = text.replace(" . ", ". ").replace(" , ", ", ")  # where a citation was
    return _without_braces(text)


def from_latex(text: str) -> str:
    """For text that is LaTeX for certain, as a BibTeX field is."""
    text = _without_braces(without_latex(text))
    if "~" in text:
        text = _TIE.sub(" ", text)
    return text.replace("---", "—").replace("--", "–").replace("``", "“").replace("''", "”")


def _without_braces(text: str) -> str:
    return text.replace("{", "").replace("}", "")


def _formula(match: re.Match[str]) -> str:
    formula = re.sub(r"(?<!\\)[_^]", "", match[match.lastindex or 0].replace("^\\circ", "°").strip())
    # The empty group keeps a macro apart from a letter that follows the formula, as in "$\mu$m".
    return f"{formula}{{}}" if "\\" in formula else _without_braces(formula)


def _macro(match: re.Match[str]) -> str:
    accent, name, space, character = match.groups()
    if accent:
        return unicodedata.normalize("NFC", _convert(re.sub(r"\\([ij])\b ?", r"{\1}", accent)))
    if name and (glued := _SYMBOL_AND_WORD.fullmatch(name)):
        return _convert(f"\\{glued[1]}{{}}") + glued[2] + space
    if name:
        symbol = _NAMES[name] if name in _NAMES else _convert(f"\\{name}{{}}")
        if not symbol and _LINE_END_AND_WORD.fullmatch(name) and not match.string.startswith("{", match.end()):
            symbol = f" {name[1:]}"
        return symbol + ("" if name in _LETTERS else space)
    return " " if character in " ,;:\\" else "" if character in "-/!@()[]" else character


@lru_cache(maxsize=4096)
def _convert(macro: str) -> str:
    try:
        text = _converter().latex_to_text(macro)
    except ValueError, TypeError, IndexError, KeyError, AttributeError:  # a macro that needs its arguments
        return ""
    return text if len(text) <= 8 and "%s" not in text else ""


@cache
def _converter() -> Any:
    import logging

    from pylatexenc.latex2text import LatexNodes2Text

    logging.getLogger("pylatexenc").setLevel(logging.ERROR)
    return LatexNodes2Text()
