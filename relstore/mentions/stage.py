"""Extraction: from the text of papers to their mentions, entities, instances and statements."""

import hashlib
from dataclasses import dataclass
from textwrap import shorten

import numpy as np

from relstore.instances.stage import write_instances
from relstore.mentions import vocabulary
from relstore.mentions.entities import entity_ids, queue_recount, recount
from relstore.mentions.generality import is_general, specificity
from relstore.mentions.given import Marked, mark
from relstore.mentions.naming import name
from relstore.mentions.terms import Terms
from relstore.models import fingerprint
from relstore.stages import PaperStage, bring_up_to_date
from relstore.store import artifacts
from relstore.store.batch import Batch
from relstore.store.corpus import Corpus
from relstore.store.queries import query
from relstore.store.rows import copy_in, pack, pack_bits, select_columns
from relstore.text.signatures import signatures
from relstore.text.spans import Spans
from relstore.text.tokens import tokenize

RULES_VERSION = 1  # raise it when a change of code, not of weights, changes what is extracted
OWN_SYSTEM = "paper:"  # starts the key of the entity that stands for a paper's unnamed system


def extract(corpus: Corpus) -> int:
    """Extract the papers that are new or stale, and return how many there were."""
    done = bring_up_to_date(corpus, Extract())
    recount(corpus)
    return done


@dataclass(frozen=True)
class Extract(PaperStage):
    description = "Finding entities and statements"

    @property
    def name(self) -> str:
        return "extract"

    @property
    def after(self) -> None:
        return None

    def version(self, corpus: Corpus) -> str:
        models = fingerprint("pieces", "tagger", "statements", "standard")
        return f"{RULES_VERSION} {models} {artifacts.version(corpus, vocabulary.ARTIFACT) or 'no terms'}"

    def process(self, corpus: Corpus, papers: list[int]) -> None:
        db, terms = corpus.db, vocabulary.terms_of(corpus)
        read = "SELECT text, annotation, english FROM paper WHERE id = ANY(%s) ORDER BY id"
        texts, annotations, english = select_columns(db, read, [papers])
        marked = mark(tokenize(texts), list(annotations), list(english), terms)
        batch = Batch(np.array(papers), marked.spans)
        keys, spellings = _names(marked.spans, terms)
        names = dict(zip(keys, spellings, strict=True))
        number = {key: n for n, key in enumerate(names)}
        entity = np.array([number[key] for key in keys], dtype=np.int64)
        ids = np.array(entity_ids(corpus, names), dtype=np.int64)
        listed = np.array([terms is not None and key in terms.keys for key in names], dtype=bool)
        general = np.array([is_general(key) for key in names], dtype=bool) & ~listed

        # Only a paper that has been here before has rows to replace.
        if again := [row[0] for row in db.execute(query("entities.forget_progress"), [papers])]:
            queue_recount(corpus, again)
            for table in ("instance_block", "mention", "signature"):
                db.execute(f"DELETE FROM {table} WHERE paper_id = ANY(%s)", [again])
        _write_mentions(corpus, batch, marked, ids[entity], spellings)
        write_instances(corpus, batch, marked.gold, entity, general[entity])
        copy_in(db, "signature", {"paper_id": papers, "bits": pack_bits(signatures(texts))})
        copy_in(db, "recount", {"corpus_id": [corpus.id], "entity_ids": pack(ids, np.array([0, len(ids)]), "int8")})
        judged = {"general": general, "listed": listed, "specificity": np.where(listed, 1, [*map(specificity, names)])}
        db.execute(query("entities.named"))
        copy_in(db, "named", {"id": ids, "key": names, "name": names.values(), **judged})
        db.execute(query("entities.insert"), [corpus.id])
        if again:
            db.execute(query("entities.reflag"))
        db.execute("DROP TABLE named")


def _names(mentions: Spans, terms: Terms | None) -> tuple[list[str], list[str]]:
    """Each mention's key and spelling. "Our model", in a paper that names no system, stands for that paper."""
    names = name(mentions, terms)
    keys, spellings = list(names.key), list(names.spelling)
    for place in np.flatnonzero(names.own).tolist():
        if not keys[place]:
            text = mentions.tokens.texts[mentions.text[place]]
            title = shorten(text.strip()[:300].partition("\n\n")[0], 150, placeholder="…")
            keys[place] = OWN_SYSTEM + hashlib.sha256(text.encode()).hexdigest()[:16]
            spellings[place] = f"the method of “{title}”"
    return keys, spellings


def _write_mentions(corpus: Corpus, batch: Batch, marked: Marked, entity: np.ndarray, spellings: list[str]) -> None:
    spans, tokens = marked.spans, marked.spans.tokens
    sentences = tokens.sentence_bounds
    columns = {
        "paper_id": batch.papers[spans.text],
        "number": batch.number,
        "entity_id": entity,
        "start_char": spans.start,
        "end_char": spans.end,
        "sentence_start": np.minimum(tokens.start[sentences[spans.sentence]], spans.start),
        "sentence_end": np.maximum(tokens.end[sentences[tokens.sentence[spans.stop - 1] + 1] - 1], spans.end),
        "spelling": spellings,
        "given_id": marked.given_id,
        "label": marked.label,
    }
    copy_in(corpus.db, "mention", columns)
