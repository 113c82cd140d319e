"""Run every rule over a parsed text."""

from collections.abc import Iterator, Mapping

from spacy.tokens import Doc, Span, Token

from training.statements.clauses import of_adjective, of_verb
from training.statements.phrases import of_noun
from training.statements.surface import of_sentence
from training.statements.syntax import NOUNS, Claim

TITLE_TOKENS = 60


def claims_of(doc: Doc, mentions: Mapping[int, tuple[Span, Token]]) -> Iterator[Claim]:
    """`mentions` has the span and head of the mention that starts at each token."""
    title = next((token.i + 1 for token in doc[:TITLE_TOKENS] if "\n\n" in token.text), 0)
    yield from of_sentence(doc[:title], mentions, title=True)
    for sentence in doc.sents:
        if sentence.start >= title:
            yield from of_sentence(sentence, mentions, title=False)
    for token in doc:
        if token.tag_ in NOUNS or token.lower_ == "one":
            yield from of_noun(token)
        elif token.tag_.startswith("VB"):
            yield from of_verb(token)
        elif token.tag_.startswith("JJ"):
            yield from of_adjective(token)
