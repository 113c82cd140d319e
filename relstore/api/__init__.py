"""The Python interface. Each method imports its stage when it is called, so that a quick question starts quickly."""

from relstore.api.classifiers import Classifiers
from relstore.api.curation import Curation
from relstore.api.discovery import Discovery
from relstore.api.papers import Papers
from relstore.api.summaries import Summaries


class Store(Papers, Discovery, Curation, Classifiers, Summaries):
    """An open store: the server at `url`, or at RELSTORE_DB, or else the private one. Use it in a `with` block."""
