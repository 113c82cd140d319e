"""Find the arguments of a word in a dependency parse, and whether what it says is denied or only supposed."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from spacy.tokens import Token

from relstore.mentions.plurals import singular
from training.statements import words as known

NOUNS = frozenset({"NN", "NNS", "NNP", "NNPS"})
RELATIVE = frozenset({"which", "that", "who"})


@dataclass(frozen=True)
class Argument:
    """The head of a noun phrase. `trust` is how likely the parse is to have found the right one."""

    token: Token
    trust: float = 1.0


@dataclass(frozen=True)
class Claim:
    """A sentence says that the subject stands in `frame`, filled with `trigger`, to the object."""

    subject: Token
    frame: str
    trigger: Token
    object: Token
    trust: float
    negated: bool
    hedged: bool


def lemma(token: Token) -> str:
    """In lower case. The parser takes the capitals of a title for proper nouns, and leaves those in the plural."""
    return singular(token.lower_) if token.tag_ in ("NNP", "NNPS") else token.lemma_.lower()


def children(token: Token, *labels: str) -> list[Token]:
    return [child for child in token.children if child.dep_ in labels]


def has(token: Token, lemmas: Collection[str]) -> bool:
    return any(child.lower_ in lemmas or lemma(child) in lemmas for child in token.children)


def prepositions(token: Token, among: Collection[str]) -> list[Token]:
    found = children(token, "prep", "agent", "dative")
    return [word for first in found for word in (first, *children(first, "conj")) if word.lower_ in among]


def objects(token: Token, *among: str) -> list[Token]:
    """The nouns that these prepositions tie to the token."""
    return [noun for preposition in prepositions(token, among) for noun in children(preposition, "pobj")]


def later(noun: Token, among: Collection[str]) -> list[Token]:
    """These prepositions after a noun, also where the parser has tied them to the next noun down."""
    found = [word for head in (noun, *conjuncts(noun)) for word in prepositions(head, among)]
    return found or [word for inner in objects(noun, "of") for word in later(inner, among)]


def conjuncts(token: Token) -> list[Token]:
    return [word for child in children(token, "conj") for word in (child, *conjuncts(child))]


def bracket(token: Token) -> int | None:
    """The place of the bracket that is open at this token."""
    for before in range(token.i - 1, max(token.i - 25, -1), -1):
        if token.doc[before].text in ")]" or token.doc[before + 1].is_sent_start:
            break
        if token.doc[before].text in "([":
            return before
    return None


def names(noun: Token) -> list[Token]:
    """What else the sentence calls the thing: "a parser, Sprig, that", "a parser called Sprig"."""
    called = [verb for verb in children(noun, "acl") if lemma(verb) in {"call", "name", "dub", "term"}]
    apposed = [word for word in children(noun, "appos") if bracket(word) is None and is_named_by(noun, word)]
    return apposed + [name for verb in called for name in children(verb, "oprd", "dobj")]


def is_named_by(noun: Token, apposed: Token) -> bool:
    """One of the two has "a" and the other no article: so they are not two items of a list."""
    articles = [[word.lower_ for word in children(head, "det")] for head in (noun, apposed)]
    return sorted(articles) in ([[], ["a"]], [[], ["an"]]) and apposed.tag_ in NOUNS and not children(apposed, "conj")


def is_care(noun: Token) -> bool:
    """Whether the noun heads "the treatment of ..." or the like."""
    return lemma(noun) in known.CARE and bool(objects(noun, "of"))


def examples(noun: Token) -> list[Token]:
    """The first noun of each list that "such as", "including" or "like" ties to this one."""
    such = [word for word in prepositions(noun, {"as"}) if word.nbor(-1).lower_ == "such"]
    found = [example for word in such for example in children(word, "pobj")]
    return found + (objects(noun, "including", "like") if noun.tag_ in ("NNS", "NNPS") else [])


def _complements(noun: Token) -> list[Token]:
    """What follows the noun's "of". A bare noun shares the next one's: "the intensity and duration of cramps"."""
    if lemma(noun) in {*known.CHANGES, "change", "difference"}:
        return objects(noun, "of", "in")
    shared = [] if children(noun, "compound") or lemma(noun) not in known.ASPECTS else conjuncts(noun)
    return objects(noun, "of") or [inner for other in shared for inner in objects(other, "of")]


def expand(heads: Iterable[Token | Argument], through: Collection[str] = (), wide: bool = True) -> Iterator[Argument]:
    """Everything that these noun phrases stand for: each item of a list, and what lies behind an empty noun."""
    for head in heads:
        first = head if isinstance(head, Argument) else Argument(head)
        for place, noun in enumerate((first.token, *conjuncts(first.token))):
            trust = first.trust * (0.92 if place else 1.0)
            inner = _complements(noun)
            if lemma(noun) in ("treatment", "therapy", "pretreatment", "monotherapy") and not inner:
                inner = objects(noun, "with")
                yield from expand([Argument(word, trust) for word in inner], through, wide)
            elif has(noun, {"increased", "reduced", "decreased", "limited", "excessive", "widespread"}):
                pass  # "increased use of A" is not A
            elif inner and (lemma(noun) in known.EMPTY or lemma(noun) in through or noun.like_num):
                yield from expand([Argument(word, trust * 0.95) for word in inner], through, wide)
            if not inner:
                yield Argument(noun, trust)
            elif lemma(noun) not in known.EMPTY:  # the noun alone tells only part of what is meant
                yield Argument(noun, trust * (0.7 if children(noun, "compound") else 0.45))
            if wide:
                yield from expand(
                    [Argument(word, trust * 0.9) for word in names(noun) + examples(noun)], through, False
                )


def antecedent(noun: Token, clause: Token) -> list[Argument]:
    """The noun that a clause describes. It is doubtful where an earlier noun could be meant."""
    if noun.tag_ not in NOUNS:
        return []
    outer = noun.head.head
    if noun.dep_ == "pobj" and outer.tag_ in NOUNS and lemma(outer) not in known.EMPTY:
        if lemma(outer) in known.MEANS and noun.head.lower_ in ("for", "to") and lemma(noun) not in known.MEANS:
            return [Argument(outer, 0.85)]
        return [Argument(noun, 0.7)]
    return [Argument(noun, 0.95 if clause.left_edge.i - noun.i <= 2 else 0.85)]


def is_passive(verb: Token) -> bool:
    if verb.tag_ not in ("VBN", "VBD") or children(verb, "dobj"):
        return False
    if children(verb, "auxpass", "nsubjpass", "agent") or verb.dep_ == "acl":
        return True
    return verb.dep_ == "conj" and not children(verb, "nsubj", "aux") and is_passive(verb.head)


def subjects(verb: Token) -> list[Argument]:
    """The grammatical subjects of a verb or adjective, also where they stand in another clause."""
    head = verb.head
    if own := children(verb, "nsubj", "nsubjpass"):
        if own[0].lower_ in RELATIVE:
            return antecedent(head, verb) if verb.dep_ == "relcl" else subjects(head) if verb.dep_ == "conj" else []
        return [Argument(own[-1])]
    if verb.dep_ == "acomp":
        return subjects(head)
    if verb.dep_ == "conj" and head.tag_ not in NOUNS:
        return _less(subjects(head), 0.92)
    if verb.dep_ == "pcomp":
        return _subjects_of_gerund(head)
    if has(verb, {"to"}) and children(verb, "aux"):
        return _subjects_of_infinitive(verb)
    if verb.dep_ in ("acl", "relcl") or (verb.dep_ == "amod" and head.i < verb.i):
        return antecedent(head, verb)
    if verb.dep_ == "advcl" and verb.tag_ == "VBG" and head.i < verb.i and not is_passive(head):
        return _less(subjects(head), 0.8)
    return []


def _subjects_of_infinitive(verb: Token) -> list[Argument]:
    head = verb.head
    if head.tag_ in NOUNS:
        if lemma(head) in ("ability", "potential", "capacity"):
            return [Argument(noun, 0.9) for noun in objects(head, "of")]
        used = head.dep_ == "dobj" and lemma(head.head) in known.USING | known.OFFERING
        return [Argument(head, 0.9)] if used or lemma(head) in known.MEANS else []
    if things := children(head, "dobj"):
        return [Argument(things[0], 0.9)] if lemma(head) in known.USING | known.OFFERING | known.CAUSING else []
    return _less(subjects(head), 0.95) if lemma(head) in known.CONTROL and head.i < verb.i else []


def _subjects_of_gerund(preposition: Token) -> list[Argument]:
    head, word = preposition.head, preposition.lower_
    if head.tag_ in NOUNS:
        if word in ("for", "to", "of") and lemma(head) in known.MEANS:
            return [Argument(head, 0.95)]
        if word in ("in", "for") and lemma(head) in ("efficacy", "effectiveness"):
            return [Argument(noun, 0.9) for noun in objects(head, "of")]
    elif lemma(head) in ("effective", "useful", "capable", "successful", "helpful", "efficacious", "aim", "succeed"):
        return _less(subjects(head), 0.95)
    elif word == "for" and lemma(head) in known.USING | known.OFFERING:
        return _less(subjects(head) if is_passive(head) else [Argument(w) for w in children(head, "dobj")], 0.9)
    elif word == "by" and not is_passive(head):
        return _less(subjects(head), 0.85)
    return []


def _less(arguments: list[Argument], trust: float) -> list[Argument]:
    return [Argument(argument.token, argument.trust * trust) for argument in arguments]


def _governors(word: Token) -> list[Token]:
    """The word, and those above it whose "not" or "may" covers it."""
    if word.dep_ in ("xcomp", "acomp", "attr", "pcomp") or (word.dep_ == "prep" and word.head.tag_ not in NOUNS):
        return [word, *_governors(word.head)]
    if word.dep_ in ("dobj", "nsubjpass") and lemma(word.head) in known.VAGUE | known.PRODUCING | {"exert"}:
        return [word, *_governors(word.head)]
    if word.dep_ == "conj" and word.tag_ in ("VB", "VBN") and not children(word, "aux", "auxpass", "nsubj"):
        return [word] if has(word.head, {"but"}) else [word, *_governors(word.head)]
    return [word]


def is_negated(trigger: Token, arguments: Iterable[Token]) -> bool:
    governors = _governors(trigger)
    for word in governors:
        denials = [no for no in children(word, "neg") if no.doc[no.i + 1 : no.i + 2].text not in ("only", "just")]
        denials = [no for no in denials if no.doc[no.i - 1].lower_ != "but" or no.i + 1 == word.i]
        if denials or has(word, {"no", "neither", "nor", "hardly", "rarely", "little"}) or word.lower_ == "without":
            return True
        if word.dep_ == "pobj" and (lemma(word.head.head) in ("lack", "absence") or word.head.lower_ == "without"):
            return True
    for noun in arguments:
        listed = [noun, *noun.conjuncts]
        if any(has(word, {"no", "neither", "nor"}) for word in listed) or lemma(noun.head.head) in ("none", "neither"):
            return True
        if any(word.lower_ == "not" for word in noun.doc[max(noun.left_edge.i - 1, 0) : noun.left_edge.i + 1]):
            return True
    return any(lemma(word) in known.DENYING for word in governors[1:])


def is_hedged(trigger: Token) -> bool:
    governors = _governors(trigger)
    if any(has(word, known.HEDGING_MODALS | known.HEDGING_ADVERBS | {"whether", "if", "?"}) for word in governors):
        return True
    top = governors[-1]
    if trigger.tag_ in NOUNS and lemma(trigger) != "comparison":  # "We examine the effect of A on B"
        noun = trigger.head if trigger.dep_ == "conj" else trigger
        if noun.dep_ in ("dobj", "nsubjpass") and lemma(noun.head) in known.ASKING:
            return True
    if any(lemma(word) in ("design", "intend") and word.dep_ == "ROOT" for word in governors[1:]):
        return True
    above = [*governors[1:], *([top.head] if top.dep_ in ("ccomp", "acl") else [])]
    return any(lemma(word) in known.HEDGING | {"hypothesis"} for word in above)


def claims(
    left: Iterable[Token | Argument],
    frame: str,
    trigger: Token,
    right: Iterable[Token | Argument],
    trust: float = 1.0,
    through: Collection[str] = (),
    wide: bool = True,
) -> Iterator[Claim]:
    """A claim for each thing that the subjects stand for, and each that the objects stand for."""
    seconds = [
        second for second in expand(right, through, wide) if lemma(second.token) not in known.TIMES - {"baseline"}
    ]
    for first in expand(left, wide=wide):
        for second in seconds:
            ends = first.token, second.token
            if first.token != second.token and bracket(first.token) == bracket(second.token):
                sure = trust * first.trust * second.trust
                yield Claim(ends[0], frame, trigger, ends[1], sure, is_negated(trigger, ends), is_hedged(trigger))
