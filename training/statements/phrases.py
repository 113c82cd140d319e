"""Rules for what nouns state: "A is a B", "A such as B", "A for B", "the effect of A on B"."""

from collections.abc import Iterator

from spacy.tokens import Token

from training.statements import words as known
from training.statements.clauses import each_other
from training.statements.syntax import (
    NOUNS,
    Argument,
    Claim,
    antecedent,
    bracket,
    children,
    claims,
    examples,
    has,
    is_care,
    is_passive,
    later,
    lemma,
    names,
    objects,
    prepositions,
    subjects,
)

KIND = "is a kind of"


def of_noun(noun: Token) -> Iterator[Claim]:
    yield from _kinds(noun)
    yield from _nominal(noun)
    yield from _purpose(noun)
    if lemma(noun) in known.CARE and noun.dep_ == "pobj" and noun.head.lower_ in ("in", "for"):
        yield from claims(_carers(noun.head.head), known.CARE[lemma(noun)], noun, objects(noun, "of"), 0.95)
    for versus in noun.children:
        if versus.lower_ in ("versus", "vs", "vs.") and not noun.like_num and bracket(noun) is None:
            rivals = children(versus, "pobj") or children(noun, "conj")
            yield from claims([noun], "is compared with", versus, rivals, 0.85, wide=False)


def _kinds(noun: Token) -> Iterator[Claim]:
    if lemma(noun) not in known.NO_KIND:
        kind = [noun] if lemma(noun) not in known.EMPTY or not objects(noun, "of") else []
        for example in examples(noun):
            doubtful = noun.dep_ == "pobj" and noun.head.head.tag_ == "NNS" and lemma(noun.head.head) not in known.EMPTY
            found = claims([example], KIND, example.head, kind, 0.75 if doubtful else 0.95, wide=False)
            yield from (claim for claim in found if claim.object == noun)
    if noun.dep_ == "attr" and not children(noun.head, "expl"):
        yield from _described(subjects(noun.head), noun)
    for name in names(noun):
        if name.dep_ == "appos" and has(name, {"a", "an"}):
            yield from _described([Argument(noun, 0.95)], name)
        else:
            yield from _described([Argument(name, 0.9)], noun)


def _described(things: list[Argument], noun: Token) -> Iterator[Claim]:
    """What follows from calling the things by this noun."""
    things = [thing for thing in things if lemma(thing.token) not in known.NO_KIND]
    if noun.lower_ == "one":
        for kind in objects(noun, "of"):
            yield from _described(things, kind)
        return
    roles = [word for word in children(noun, "prep") if (lemma(noun), word.lower_) in known.ROLES]
    for word in roles:
        others = [other for other in children(word, "pobj") if lemma(other) not in known.NO_END]
        yield from claims(things, known.ROLES[lemma(noun), word.lower_], noun, others, 0.95, wide=False)
    countable = has(noun, {"a", "an"}) or noun.tag_ == "NNS" or noun.dep_ == "appos" or has(noun, {"most"})
    if not roles and countable and lemma(noun) not in known.NO_KIND:
        found = claims(things, KIND, noun, [noun], 0.95, wide=False)
        yield from (claim for claim in found if claim.object == noun)
    if not roles and lemma(noun) in known.MEANS:
        yield from claims(things, "is used for", noun, objects(noun, "for"), 0.9, wide=False)


def _nominal(noun: Token) -> Iterator[Claim]:
    word, firsts = lemma(noun), objects(noun, "of")
    if word in known.OF_AND and firsts:
        wanted, frame = known.OF_AND[word]
        found = later(noun, wanted)
        if not found and noun.dep_ == "dobj" and frame == "has an effect on":
            found = prepositions(noun.head, wanted)
        seconds = [other for preposition in found[:1] for other in children(preposition, "pobj")]
        through = {"performance", "accuracy"} if frame == "has an effect on" else ()
        yield from claims(firsts, frame, noun, [s for s in seconds if not is_care(s)], 0.95, through)
        if word == "comparison" and not found:
            yield from each_other(firsts[0], frame, noun, 0.85)
    if word in known.BETWEEN:
        for first in objects(noun, "between") or objects(noun.head if noun.dep_ == "nsubjpass" else noun, "between"):
            yield from each_other(first, known.BETWEEN[word], noun, 0.9)
    if word in known.NOMINALS and firsts:
        agents = [other for by in later(noun, {"by"}) for other in children(by, "pobj") if other.text != "%"]
        yield from claims(agents, known.NOMINALS[word], noun, firsts, 0.9, known.AMOUNTS)
    if word == "combination" and noun.dep_ == "pobj" and noun.head.lower_ == "in" and noun.head.head.tag_ in NOUNS:
        yield from claims([noun.head.head], "is combined with", noun, objects(noun, "with"), 0.85)


def _purpose(noun: Token) -> Iterator[Claim]:
    """ "A for B", "an approach to B", and in a title "B via A"."""
    word = lemma(noun)
    title = not any(token.tag_ in ("VBZ", "VBP", "VBD", "MD") for token in noun.sent)
    on_top = noun.dep_ in ("ROOT", "appos") or (noun.dep_ == "dobj" and noun.head.dep_ == "ROOT")
    offered = noun.dep_ == "dobj" and lemma(noun.head) in known.OFFERING | known.USING
    if word in known.MEANS:
        trust = 0.95 if on_top or offered else 0.8
    else:
        trust = 0.8 if (offered or (title and on_top)) and word not in known.NO_MEANS else 0
    for preposition in (
        prepositions(noun, {"for", "to"} if word in ("approach", "solution") else {"for"}) if trust else ()
    ):
        ends = [end for end in children(preposition, "pobj") if lemma(end) not in known.NO_END]
        ends = [end for end in ends if not is_care(end)]
        ends += [verb for verb in children(preposition, "pcomp") if verb.tag_ == "VBG" and not children(verb, "dobj")]
        yield from claims([noun], "is used for", preposition, ends, trust)
    if title and (noun.dep_ in ("ROOT", "appos") or word in known.TASKS) and word not in known.NO_MEANS:
        for preposition in prepositions(noun, {"via", "with", "through"}):
            for means in children(preposition, "pobj"):
                if lemma(means) in known.MEANS - {"application"} or preposition.lower_ == "via":
                    yield from claims([noun], "uses", preposition, [means], 0.92)
                elif word in known.MEANS | known.TASKS and lemma(means) != "application":
                    yield from claims([noun], "uses", preposition, [means], 0.8)
    for due in children(noun, "amod"):
        if due.lower_ == "due" and due.i > noun.i:
            causes = objects(due, "to") + children(due, "pobj")
            yield from claims(causes, "causes", due, antecedent(noun, due), 0.85)


def _carers(head: Token) -> list[Argument]:
    """What is meant to help in "... in the treatment of B", where that phrase hangs on `head`."""
    if head.tag_ in NOUNS:
        if head.dep_ == "attr":
            return subjects(head.head)
        inner = objects(head, "of")
        if inner or lemma(head) in known.NO_MEANS | known.NO_KIND | {"role", "advance", "place", "option", "strategy"}:
            return [Argument(noun, 0.9) for noun in inner]
        return [Argument(head, 0.9)]
    if head.tag_ == "JJ" or (is_passive(head) and lemma(head) in known.USING | {"approve", "indicate", "recommend"}):
        return subjects(head)
    return []
