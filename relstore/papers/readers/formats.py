"""Which format a file is in, by its content. A format's module, and its library, is imported when it is first met."""

import re
from collections.abc import Callable
from importlib import import_module

from relstore.errors import RelstoreError
from relstore.papers.readers.source import Results, Source


def reader_for(source: Source) -> Callable[[Source], Results]:
    head = source.head()
    if not head.strip():
        raise RelstoreError("the file is empty")
    module = "json_records" if re.match(r'\s*(?:\{\s*"|\[\s*\{)', head) or source.path.suffix == ".jsonl" else "plain"
    return import_module(f"{__package__}.{module}").read
