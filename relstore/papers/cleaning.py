"""Titles and abstracts without what is not the authors' prose: markup, section labels and publishers' notices.

Most text has none of these, so a test for a substring comes before each regular expression.
"""

import html
import re
import unicodedata

from relstore.papers.latex import without_latex

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x01-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u2060\ufeff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_CHARACTER_REFERENCE = re.compile(r"&(?:amp;)?(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]\w{1,30});")
# Only known tags: "<subject, object>" and "p<0.05 and n>10" are prose.
_ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s<>]+))*+\s*/?>"""
_HEADING = re.compile(rf"<((?:jats:)?title|h[1-6]){_ATTRIBUTES}[^<]{{0,80}}</\1>", re.I)
_BLOCK_TAG = re.compile(
    rf"</?(?:jats:)?(?:p|br|div|sec|li|ul|ol|list|list-item|abstract(?:text)?|title|h\d){_ATTRIBUTES}", re.I
)
_INLINE_TAG = re.compile(
    r"</?(?:[a-z]+\d?:[\w-]+|[abiu]|em|strong|su[bp]|inf|sc|scp|span|font|tt|small|italic|bold|underline|monospace|url"
    r"|sub(?:script)?|superscript|emphasis|ext-link|uri|xref|fixed-case|(?:inline-|disp-)?formula|tex(?:-math)?|math"
    rf"|m(?:[ino]|row|su[bp]|text)|img|inline-graphic|named-content|styled-content){_ATTRIBUTES}",
    re.I,
)

_MAIN_LABELS = (
    "abstract|summary|background|introduction|context|importance|purposes?|objectives?|aims?|goals?|motivation"
    "|methods?|methodology|materials?|design|settings?|participants|patients|subjects|interventions?|measurements?"
    "|rationale|results?|findings|outcomes?|discussion|conclusions?|interpretation|significance|limitations|implications"
)
_OTHER_LABELS = (
    "main|major|key|primary|secondary|principal|study|studies|research|data|sources?|selection|extraction|synthesis"
    "|collection|analysis|search|strategy|criteria|eligibility|measures?|relevance|clinical|trials?|registration"
    "|funding|evidence|level|review|recent|case|presentation|reports?|description|originality|value|approach|practical"
    "|social|exposures?|population|sample|procedures?|hypothesis|authors?['’]?s?['’]?|reviewers?['’]?s?['’]?|unlabell?ed"
    "|availability|implementation|statement|problem|experimental|scope|acquisition|recommendations?|highlights"
    "|questions?|points|supplementary|information|plain|language"
)
_LABEL_WORD = rf"(?:{_MAIN_LABELS}|{_OTHER_LABELS})(?:\(s\))?"
_LABEL_JOINT = r"(?:,? (?:and|&|of|of the) |, | ?/ ?| )"
_LABEL = rf"(?=[A-Z])(?i:{_LABEL_WORD}(?:{_LABEL_JOINT}{_LABEL_WORD}){{0,5}})"
_SENTENCE_START = r"(?:^|(?<=[.?!:)%\]”\"] )|(?<=[.?!]))"
_WITH_COLON = rf"(?:{_LABEL}|[A-Z]{{4,30}}(?:[ /&,]+[A-Z]{{2,30}}){{1,5}}) ?: ?"
# With no mark after it, a label must be followed by a sentence: "Abstract Meaning Representation" is a name.
_SENTENCE = r"(?:A|An|The|This|These|In|We|To|Our) |[A-Z][\w-]+,? [^A-Z]"
_BARE = rf"(?=(?i:{_MAIN_LABELS}|(?:main|key|study|practical|research) |originality)){_LABEL}"
_BARE += rf"(?:\. | ?[–—-] (?![a-z])|—|(?<=[A-Z]) (?=[A-Z])| (?={_SENTENCE}))"
_COLON = re.compile(":")
_LABEL_BEFORE_COLON = re.compile(f"(?=[A-Z]){_SENTENCE_START}{_WITH_COLON}$")
_ALL_LABELS = re.compile(f"{_SENTENCE_START}(?:{_WITH_COLON}|{_BARE})")
_OPENS_WITH_BARE_LABEL = re.compile(_BARE)
# Where tags were dropped with no space for them: "BackgroundIce melts.MethodsWe watch."
_GLUED_LABEL = re.compile(rf"(?:^|(?<=[.?!]))(?=(?i:{_MAIN_LABELS})){_LABEL}(?<=[a-z])(?=[A-Z])")
_USUAL_OPENING = re.compile("(?:A|An|The|This|In|We|To) ")

_NOTICE_SIGNS = ["©", "opyright", "(C)", "(c)", "ights reserved", "ights Reserved", "TRUNCATED", "Database Record"]
_NOTICE_SIGNS += ["ublished by", "FROM AUTHOR", "COPYRIGHT", "Keywords", "pen access", "For permission"]
_COPYRIGHT = (
    r"(?:(?:Crown )?(?:Copyright|COPYRIGHT):? ?(?:©|\([Cc]\)|(?:19|20)\d\d|of .{1,200} is the property|held by)"
    r"|Â?(?:©|\([Cc]\)),? ?(?:(?:19|20)\d\d\b(?! (?!by |the )[a-z])|The Author)"
    r"|(?<![^\s.])©(?! ?[a-z,.)])|(?:^|(?<=\. ))©)"
)
_LICENCE = "This is an open.access article"
_CLOSING_NOTICE = re.compile(
    rf"{_COPYRIGHT}|\(Psyc(?:INFO|Info) Database Record|\(ABSTRACT TRUNCATED|\[(?:ABSTRACT )?FROM AUTHOR\]"
    r"|(?:^|(?<=\. ))(?:This article is protected by copyright|All [Rr]ights [Rr]eserved|For permissions?,? please"
    rf"|{_LICENCE}|Published by [A-Z](?![^.]*, (?:the|this|it|an?) )|(?:19|20)\d\d [A-Z].{{0,80}}[Rr]ights [Rr]eserved)"
    r"|(?<=\. )Keywords ?:"
)
_OPENING_NOTICE = re.compile(
    _COPYRIGHT + r"(?:.{0,200}?[Rr]ights [Rr]eserved\.?|.{0,200}?(?:\.(?= ?(?:A |[A-Z][\w-]+,? [a-z]))|Ltd(?=[A-Z ])))"
)
_OPENING_LICENCE = re.compile(rf"{_LICENCE}.{{0,400}}?\.(?= [A-Z]|$)")
NOTICE_LENGTH = 900
_LEFT_OUT = re.compile(
    r" ?(?:Graphical [Aa]bstract:? ?)?\[(?:Formula|Figure)(?: not available)?: see (?:full)?text\.?\]"
)
_NO_ABSTRACT = re.compile(
    r"\W*(?:no abstract(?: is)?(?: available| provided| found)?|abstract (?:not |un)available|not available|n/?a|none"
    r"|null|nan|unknown|)\W*",
    re.I,
)


def storable(text: str) -> str:
    """Replace, one character for one, what PostgreSQL cannot hold: NUL and lone surrogates."""
    if text.isascii():
        return text.replace("\0", " ")
    return _UNSTORABLE.sub(lambda match: " " if match[0] == "\0" else "\ufffd", text)


def letters(text: str) -> str:
    """For comparing texts whatever their case, spacing and punctuation."""
    return re.sub(r"[\W_]", "", text).casefold()


def unescaped(text: str) -> str:
    return _CHARACTER_REFERENCE.sub(lambda match: html.unescape(f"&{match[1]};"), text) if "&" in text else text


def clean(text: str) -> str:
    """One line of plain text."""
    text = unescaped(text)
    if "<" in text:
        text = _INLINE_TAG.sub("", _BLOCK_TAG.sub(" ", text))
    if not text.isprintable():
        text = " ".join(_INVISIBLE.sub("", storable(text)).split())
    if "\\" in text or "$" in text or "{" in text:
        text = without_latex(text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", _LIGATURE.sub(lambda m: unicodedata.normalize("NFKC", m[0]), text))
    return " ".join(text.split()) if "  " in text else text.strip()


def clean_abstract(text: str) -> str:
    text = clean(_HEADING.sub(" ", text) if "</" in text else text)
    if len(text) < 40 and _NO_ABSTRACT.fullmatch(text):
        return ""
    if "[F" in text:
        text = _LEFT_OUT.sub("", text).strip()
    ends = text[:20] + text[-NOTICE_LENGTH:]
    if any(map(ends.__contains__, _NOTICE_SIGNS)):
        text = _without_notices(text)
    # "ContextNet is" opens with a name, so one such label counts only before a word that usually opens a sentence.
    if (glued := _GLUED_LABEL.match(text)) and (
        _USUAL_OPENING.match(text, glued.end()) or len(set(_GLUED_LABEL.findall(text))) > 1
    ):
        text = clean(_GLUED_LABEL.sub(" ", text))
    # "Results show" is prose, so a label with no colon counts only in an abstract that opens with such a label.
    if _OPENS_WITH_BARE_LABEL.match(text):
        return clean(_ALL_LABELS.sub(" ", text))
    if ":" not in text:
        return text
    kept, start = [], 0
    for colon in _COLON.finditer(text):  # far quicker than trying for a label at each place in the text
        if label := _LABEL_BEFORE_COLON.search(text, max(start, colon.start() - 60), colon.end()):
            kept.append(text[start : label.start()].strip())
            start = colon.end()
    return " ".join(filter(None, [*kept, text[start:].strip()]))


def _without_notices(text: str) -> str:
    for notice in _OPENING_NOTICE, _OPENING_LICENCE:
        if opening := notice.match(text):
            text = text[opening.end() :].lstrip()
    closing = _CLOSING_NOTICE.search(text, max(0, len(text) - NOTICE_LENGTH))
    if closing and (closing.start() or len(text) < 200):
        return text[: closing.start()].rstrip(" ([")
    return text
