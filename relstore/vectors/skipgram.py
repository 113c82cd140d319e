"""Skip-gram vectors for entities, from text in which each mention is a single word."""

import sys
from collections import Counter
from itertools import pairwise

import numpy as np

from relstore.arrays import Floats, Ints, ranges
from relstore.text.spans import Spans

DIMENSIONS = 200
MIN_WORD_COUNT = 5
MAX_ENTITIES = 1_000_000  # the commonest get a vector, however rare they are
MIN_EPOCHS, MAX_EPOCHS = 5, 20
WORDS_TO_READ = 2_000_000  # a corpus with fewer is read more often, within those bounds
ENTITY = "#"  # starts the word for an entity; no other word has it


def sentences(mentions: Spans, entity: Ints) -> list[list[str]]:
    """The sentences in lower case, without punctuation, and with each mention replaced by the word for its entity."""
    tokens = mentions.tokens
    plain = tokens.spread([form[0].isalnum() for form in tokens.forms])
    plain[ranges(mentions.first, mentions.stop)[1]] = False
    forms = np.array([sys.intern(form) for form in tokens.lowercase_forms], dtype=object)
    named = np.array([sys.intern(f"{ENTITY}{number}") for number in entity.tolist()], dtype=object)
    place = np.concatenate([np.flatnonzero(plain), mentions.first])
    order = np.argsort(place, kind="stable")
    words = np.concatenate([forms[tokens.form[plain]], named])[order].tolist()
    return [words[a:b] for a, b in pairwise(np.searchsorted(place[order], tokens.sentence_bounds).tolist()) if a < b]


def train(text: list[list[str]]) -> tuple[Ints, Floats]:
    """The entities' numbers in order, and a vector for each. One thread trains them, so that the result repeats."""
    from gensim.models import Word2Vec

    counted = Counter(word for sentence in text for word in sentence)
    named = [word for word, _ in counted.most_common() if word.startswith(ENTITY)][:MAX_ENTITIES]
    if not named:
        return np.zeros(0, dtype=np.int64), np.zeros((0, DIMENSIONS), dtype=np.float32)
    common = [word for word, count in counted.items() if count >= MIN_WORD_COUNT and not word.startswith(ENTITY)]
    model = Word2Vec(vector_size=DIMENSIONS, sg=1, min_count=1, workers=1, seed=0)
    model.build_vocab_from_freq({word: counted[word] for word in named + common})
    epochs = int(np.clip(WORDS_TO_READ // counted.total(), MIN_EPOCHS, MAX_EPOCHS))
    model.train(text, total_examples=len(text), epochs=epochs)
    numbers = np.array([int(word.removeprefix(ENTITY)) for word in named], dtype=np.int64)
    order = np.argsort(numbers)
    return numbers[order], model.wv.vectors[[model.wv.key_to_index[named[i]] for i in order.tolist()]]
