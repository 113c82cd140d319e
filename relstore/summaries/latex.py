"""A summary as a LaTeX document with its BibTeX entries. Both are ASCII, and need only LaTeX's own packages."""

import re
from collections.abc import Iterator
from functools import cache
from urllib.parse import quote

from pylatexenc.latexencode import unicode_to_latex

from relstore.store.queries import Row
from relstore.summaries import wording
from relstore.summaries.outline import Section, cited, introduction, outline

# The macros that LaTeX defines without a further package or font encoding: accents, letters, signs and mathematics.
_STANDARD = re.compile(
    r"""(?:[^\\]|\\[^A-Za-z]|\\(?:[bcdHruvijlLoO]|ss|aa|AA|ae|AE|oe|OE|S|P
    |text(?:backslash|ascii(?:circum|tilde)|e[nm]dash|quote(?:dbl)?(?:left|right)|ellipsis))(?![A-Za-z]))*
    |\\ensuremath\{(?:[^\\]*|\\(?:(?:var)?(?:epsilon|theta|phi|sigma)|alpha|beta|[Gg]amma|[Dd]elta|zeta|eta|iota|kappa
    |[Ll]ambda|mu|nu|xi|[Pp]i|rho|Sigma|tau|chi|[Pp]si|[Oo]mega|[lg]eq|neq|approx|sim|in|infty|leftrightarrow))\}""",
    re.VERBOSE,
)
_SIGNS = {
    "<": "$<$",
    ">": "$>$",
    "|": "$|$",
    '"': "''",
    "±": r"$\pm$",
    "×": r"$\times$",
    "µ": r"$\mu$",
    "°": r"$^\circ$",
}
_SIGNS |= {"$": r"\$", "[": "{[}", "]": "{]}", "{": r"$\lbrace$", "}": r"$\rbrace$", "‐": "-", "‑": "-", "−": "$-$"}
_SIGNS |= {"→": r"$\to$", "←": r"$\gets$", "·": r"$\cdot$", "²": "$^2$", "³": "$^3$", "®": "(R)", "™": "(TM)"}


def render(summary: Row, bibliography: str | None = None) -> str:
    """The document. It cites the file `bibliography`.bib or, without one, carries the entries itself."""
    sections = outline(summary)
    keys = _keys(sections)
    lines = [r"\documentclass{article}", r"\begin{document}", rf"\section*{{{escape(wording.title(summary))}}}"]
    lines += [escape(line) + "\n" for line in introduction(summary)]
    for section in sections:
        lines += _section(section, keys)
    if keys:
        lines += [r"\bibliographystyle{unsrt}", rf"\bibliography{{{bibliography or 'relstore-summary'}}}"]
    if keys and not bibliography:
        lines[:0] = [
            r"\begin{filecontents*}[overwrite]{relstore-summary.bib}",
            entries(summary),
            r"\end{filecontents*}",
        ]
    return "\n".join([*lines, r"\end{document}", ""])


def entries(summary: Row) -> str:
    """The .bib file."""
    return "\n".join(_entry(key, paper, summary["references"][paper]) for paper, key in _keys(outline(summary)).items())


def escape(text: str) -> str:
    return "".join(map(_character, text))


@cache
def _character(character: str) -> str:
    """One that LaTeX cannot set, such as a Chinese one, is shown by its code point."""
    if character.isspace():
        return " "
    made = _SIGNS.get(character) or unicode_to_latex(character, unknown_char_policy="keep", unknown_char_warning=False)
    if character in _SIGNS or (made.isascii() and made.isprintable() and _STANDARD.fullmatch(made)):
        return str(made)
    return f"{{[U+{ord(character):04X}]}}"


def _keys(sections: list[Section]) -> dict[str, str]:
    """A key for each paper: its id where BibTeX allows, which takes keys that differ only in case for the same."""
    keys, taken = {}, set()
    for paper in cited(sections):
        key = re.sub(r"[^A-Za-z0-9.:-]+", "-", paper)[:80]
        while key.lower() in taken:
            key += "x"
        taken.add(key.lower())
        keys[paper] = key
    return keys


def _section(section: Section, keys: dict[str, str]) -> Iterator[str]:
    yield rf"\subsection*{{{escape(section.title)}}}"
    if section.note:
        yield escape(section.note) + "\n"
    if section.items:
        yield r"\begin{itemize}"
        for item in section.items:
            citation = rf"~\cite{{{','.join(keys[paper] for paper in item.papers)}}}" if item.papers else ""
            yield rf"\item \textbf{{{escape(item.lead)}}}: {escape(item.remark)}{citation}."
            if item.quote:
                parts = (rf"\emph{{{escape(t)}}}" if role else escape(t) for t, role in wording.pieces(item.quote))
                yield rf"  \par {{\small ``{''.join(parts)}''~\cite{{{keys[item.papers[0]]}}}\par}}"
        yield r"\end{itemize}"
    if section.table:
        header, *rows = (" & ".join(map(escape, row)) + r" \\" for row in section.table)
        yield rf"\medskip\begin{{tabular}}{{l{'r' * (len(section.table[0]) - 1)}}}"
        yield from (header, r"\hline", *rows, r"\end{tabular}")


def _entry(key: str, paper: str, known: Row) -> str:
    fields = {
        "author": " and ".join(map(_author, known["authors"])),
        "title": f"{{{escape(known['title'] or paper)}}}",
        "howpublished": escape(known["venue"] or ""),
        "year": str(known["year"] or ""),
        "doi": quote(known["doi"] or "", safe="/():;"),
    }
    return f"@misc{{{key},\n" + "".join(f"  {name} = {{{text}}},\n" for name, text in fields.items() if text) + "}\n"


def _author(name: str) -> str:
    """Braces keep BibTeX from parting a group's name at its commas, or at "and"."""
    whole = name.count(",") > 1 or name.endswith(",") or "and" in name.lower().split()
    return f"{{{escape(name)}}}" if whole else escape(name)
