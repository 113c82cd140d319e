"""XML as a stream of records.

Each record is cut out of the text and parsed by itself. So memory stays small, a broken record costs only itself,
and the parser never sees a DOCTYPE: there is no DTD to load and no entity to expand.
"""

import re
from collections.abc import Callable, Collection, Iterator
from html.entities import html5
from typing import Any

from lxml import etree

from relstore.errors import RelstoreError
from relstore.papers import limits
from relstore.papers.fields import Fields
from relstore.papers.readers.source import Results, Source
from relstore.text import decoding

Element = Any
_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(\w{1,40};)")
_DEFAULT_NAMESPACE = re.compile(r"""\sxmlns=(?:"[^"<]*"|'[^'<]*')""")
_PREFIX = re.compile(r"xmlns:([A-Za-z][\w.-]*)", re.ASCII)


def records(source: Source, tags: Collection[str], fields: Callable[[Element], Fields | None]) -> Results:
    """A record for each element with one of `tags` for which `fields` gives any. Default namespaces are dropped."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    prefixes = {"xlink", "mml", *_PREFIX.findall(source.head())} - {"xml", "xmlns"}
    wrapper = "<file " + " ".join(f'xmlns:{prefix}="urn:{prefix}"' for prefix in prefixes) + ">"
    found = False
    for line, text in _cut(source, tags):
        found = True
        if "&" in text:
            text = _ENTITY.sub(_known_entity, text)
        if "xmlns=" in text:
            text = _DEFAULT_NAMESPACE.sub("", text)
        try:
            if paper := fields(etree.fromstring(f"{wrapper}{text}</file>".encode(), parser)[0]):
                yield source.record(line, paper)
        except etree.XMLSyntaxError as error:
            yield source.problem(line + max(error.lineno or 1, 1) - 1, _cause(error.msg))
        except RelstoreError as error:
            yield source.problem(line, str(error))
    if not found:
        raise RelstoreError(f"the XML holds no paper (no <{next(iter(tags))}> element)")


def _cause(message: str) -> str:
    if "depth" in message:
        return f"the XML is nested over {limits.MAX_DEPTH} deep, which is the limit"
    return f"this is not valid XML ({re.sub(r',? line [0-9]+(, column [0-9]+)?', '', message)})"


def _known_entity(match: re.Match[str]) -> str:
    """The publishers' DTDs define the same names as HTML does."""
    return "".join(f"&#{ord(character)};" for character in html5.get(match[1], "")) or match[0]


def _cut(source: Source, tags: Collection[str]) -> Iterator[tuple[int, str]]:
    """The line and the text of each record. One that is not closed ends where the next begins."""
    opening = re.compile(rf"<(?:({'|'.join(tags)})[\s>]|!--)")
    text, position, line = "", 0, 1
    with source.open() as stream:
        blocks, more = decoding.blocks(stream), True
        while True:
            match = opening.search(text, position)
            start = match.start() if match else max(position, len(text) - 100)
            line += text.count("\n", position, start)
            position, end = start, _end(text, match) if match else -1
            if end < 0 and more:
                if len(text) - position > limits.MAX_RECORD:
                    raise limits.record_too_long(line)
                block = next(blocks, None)
                text, position, more = text[position:] + (block or ""), 0, block is not None
            elif match is None:
                return
            else:
                end = end if end >= 0 else len(text)
                if match[1]:
                    yield line, text[start:end]
                line += text.count("\n", start, end)
                position = end


def _end(text: str, opening: re.Match[str]) -> int:
    """Where a record or a comment ends, or -1 where that is beyond the text."""
    if not opening[1]:
        return end + 3 if (end := text.find("-->", opening.end())) >= 0 else -1
    mark = re.compile(rf"{opening[1]}(?:(?<=</{opening[1]})\s*>()|(?<=<{opening[1]})[\s>])").search(text, opening.end())
    return -1 if not mark else mark.end() if mark.lastindex else mark.start() - 1


def text_of(element: Element, skipped: Collection[str] = ()) -> str:
    """All the text inside an element, which may be None, except that in `skipped` elements."""
    if element is None:
        return ""
    if not len(element):
        return element.text or ""
    inner = (("" if child.tag in skipped else text_of(child, skipped)) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inner)


def first_text(element: Element, *paths: str) -> str:
    """The text at the first of `paths` that has any."""
    for path in paths:
        if text := text_of(element.find(path)).strip():
            return text
    return ""


def person(element: Element, surname: str, given: str) -> str:
    return ", ".join(filter(None, (element.findtext(surname), " ".join(map(text_of, element.iterfind(given))))))
