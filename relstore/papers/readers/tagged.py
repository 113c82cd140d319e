"""What RIS, MEDLINE, EndNote's and Web of Science's formats share: lines that start with a tag, or go on with one."""

import re
from collections.abc import Iterator

from relstore.papers import limits
from relstore.papers.readers.source import Source


class Entry(dict[str, list[str]]):
    """Each tag's values. A value that takes several lines keeps its line ends."""

    line = 0

    def first(self, *tags: str) -> str:
        """The first value of the first of `tags` that has one."""
        for tag in tags:
            for value in self.get(tag, ()):
                if value := value.strip():
                    return value
        return ""

    def all(self, *tags: str) -> list[str]:
        return [value for tag in tags if tag in self for value in self[tag]]

    def joined(self, *tags: str) -> str:
        return " ".join(dict.fromkeys(map(str.strip, self.all(*tags)))).strip()

    def each_line(self, *tags: str) -> list[str]:
        """For lists that put an item on each line."""
        return "\n".join(self.all(*tags)).splitlines()


def entries(source: Source, pattern: re.Pattern[str], start: str, end: str = "") -> Iterator[Entry]:
    """The runs of lines from a `start` tag, or up to an `end` tag. The group of `pattern` is a line's tag."""
    entry, values, size = Entry(), [""], 0
    more: list[str] = []  # the lines that go on with the last value
    for number, line in enumerate(source.lines(), 1):
        size += len(line)
        if size > limits.MAX_RECORD:
            raise limits.record_too_long(entry.line or number)
        if not (match := pattern.match(line)):
            more.append(line)
            continue
        if more:
            values[-1] += "".join(more)
            more.clear()
        tag = match[1].upper()
        if tag == start and entry:
            yield entry
            entry = Entry()
        if not entry:
            entry.line, size = number, 0
        values = entry.setdefault(tag, [])
        values.append(line[match.end() :])
        if tag == end:
            yield entry
            entry, values = Entry(), [""]
    if entry:
        values[-1] += "".join(more)
        yield entry
