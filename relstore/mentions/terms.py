"""A user's own terms and their synonyms: which entity each names, and where they stand in a text."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from relstore.arrays import Ints
from relstore.mentions.general_words import FUNCTION_WORDS
from relstore.mentions.plurals import MAX_ACRONYM, singular
from relstore.mentions.term_files import read_terms
from relstore.mentions.variants import MAX_KEY, key_of, word_key
from relstore.text.encoder import continues_word
from relstore.text.spans import Spans
from relstore.text.tokens import APOSTROPHES, Tokens, shifted

__all__ = ["Terms", "read_terms"]


class Terms:
    """Made from (preferred name, synonym) pairs, in any order. A synonym of several terms stands for itself."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        preferred: dict[str, str] = {}
        meanings: dict[str, dict[str, str]] = defaultdict(dict)
        self._any_case: set[str] = set()
        for name, synonym in sorted(set(pairs)):
            preferred.setdefault(key_of(name), name)
            meanings[key_of(synonym)][key_of(name)] = synonym
            self._any_case.update(key_of(text) for text in (name, synonym) if not _is_acronym(text))
        self._entities = {key: (key, name[:MAX_KEY]) for key, name in preferred.items()}
        for key, names in meanings.items():
            (meant, synonym), *others = names.items()
            self._entities.setdefault(key, (key, synonym[:MAX_KEY]) if others else self._entities[meant])
        self._letters = sorted(_letters(key) for key in self._entities)
        self.keys = frozenset(key for key, _ in self._entities.values())  # of the listed entities

    def entity(self, phrase: str) -> tuple[str, str] | None:
        """The key and name of the term that a phrase names. An acronym, such as "ALL", needs its capitals."""
        key = key_of(phrase)
        if key not in self._entities:
            return None
        return (
            self._entities[key]
            if _is_acronym(phrase) or (key in self._any_case and key not in FUNCTION_WORDS)
            else None
        )

    def places(self, tokens: Tokens) -> tuple[Ints, Ints]:
        """The first and stop tokens of every listed term, longest first. Each is whole words of one sentence."""
        letters = [_letters(word_key(form)) for form in tokens.forms]
        within_word = continues_word(tokens)
        possessive = tokens.among({"s"}) & shifted(tokens.among(APOSTROPHES), 1) & within_word
        opens = tokens.spread([bool(start) and self._next_term(start).startswith(start) for start in letters])
        opens &= ~within_word
        ends_word = (~shifted(within_word, -1) & tokens.spread([bool(end) for end in letters])).tolist()
        form = np.where(possessive, -1, tokens.form).tolist()
        letters.append("")
        found, firsts = [], np.flatnonzero(opens)
        limits = np.minimum(tokens.sentence_bounds[tokens.sentence[firsts] + 1], firsts + MAX_KEY)
        for first, limit in zip(firsts.tolist(), limits.tolist(), strict=True):
            so_far = ""
            for last in range(first, limit):
                so_far += letters[form[last]]
                if not (nearest := self._next_term(so_far)).startswith(so_far):
                    break
                if ends_word[last] and nearest == so_far:
                    found.append((first, last + 1))
        first_tokens, stop_tokens = np.array(found, dtype=np.int64).reshape(-1, 2).T
        phrases = Spans.of_tokens(tokens, first_tokens, stop_tokens).strings()
        is_term = {phrase: self.entity(phrase) is not None for phrase in set(phrases)}
        kept = np.flatnonzero([is_term[phrase] for phrase in phrases])
        kept = kept[np.argsort((first_tokens - stop_tokens)[kept], kind="stable")]
        return first_tokens[kept], stop_tokens[kept]

    def _next_term(self, letters: str) -> str:
        """The letters of the first term that does not sort before these."""
        place = bisect_left(self._letters, letters)
        return self._letters[place] if place < len(self._letters) else ""


def _letters(key: str) -> str:
    """A key as it is matched token by token: without what depends on where its words are cut."""
    return re.sub("[- ',;:]", "", key)


def _is_acronym(text: str) -> bool:
    return len(text) <= MAX_ACRONYM + 1 and singular(text).isupper()
