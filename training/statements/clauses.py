"""Rules for what verbs and adjectives state."""

from collections.abc import Iterator

from spacy.tokens import Token

from training.statements import words as known
from training.statements.syntax import (
    NOUNS,
    Argument,
    Claim,
    antecedent,
    children,
    claims,
    has,
    is_care,
    is_passive,
    later,
    lemma,
    objects,
    prepositions,
    subjects,
)


def of_verb(verb: Token) -> Iterator[Claim]:
    before = verb.doc[max(verb.i - 2, 0) : verb.i]
    if (verb.lower_, verb.doc[verb.i + 1 : verb.i + 2].text.lower()) in known.COMPOUNDS:
        return
    if len(before) == 2 and before[1].text == "-" and not before[1].whitespace_ and verb.tag_ in ("VBN", "VBD"):
        yield from _hyphenated(before[0], verb)
    elif verb.lower_ == "using" and verb.dep_ != "pcomp":
        yield from _using(verb)
    elif verb.lower_ == "compared" and verb.dep_ in ("prep", "advcl"):
        yield from _compared(verb)
    elif verb.lower_ == "based" and verb.dep_ in ("prep", "advcl"):
        things = [Argument(noun, 0.6) for noun in children(verb.head, "dobj") if lemma(noun) in known.MEANS]
        yield from claims(things, "is based on", verb, objects(verb, "on", "upon"))
    elif is_passive(verb):
        yield from _passive(verb)
        yield from _changed(verb)
    elif verb.dep_ not in ("amod", "prep", "compound"):
        yield from _active(verb)
        yield from _with_two_objects(verb)
        yield from _changed(verb)
        yield from _experiments(verb)


def _through(verb: Token) -> frozenset[str]:
    nouns = known.QUALITIES if lemma(verb) in known.QUALITY_VERBS else frozenset()
    return nouns | known.AMOUNTS if lemma(verb) in known.AMOUNT_VERBS else nouns


def _direct_objects(verb: Token) -> list[Token]:
    """Its own, or those that it shares with the next verb: "detects and corrects errors"."""
    shared = [other for other in children(verb, "conj") if other.i == verb.i + 2]
    return children(verb, "dobj") or [noun for other in shared for noun in children(other, "dobj")]


def _active(verb: Token) -> Iterator[Claim]:
    doers, word = subjects(verb), lemma(verb)
    if children(verb, "auxpass", "nsubjpass"):
        return
    things = _direct_objects(verb)
    for thing in things:
        yield from _transitive(doers, verb, thing)
    if things:
        return
    for preposition in children(verb, "prep"):
        if (word, preposition.lower_) in known.INTRANSITIVE and 0 < preposition.i - verb.i <= 3:
            for thing in children(preposition, "pobj"):
                if word in known.PRODUCING and lemma(thing) in known.CHANGES:
                    yield from claims(doers, known.CHANGES[lemma(thing)], thing, objects(thing, "in", "of"), 0.95)
                elif word in known.PRODUCING and (shifts := _shifts(thing)):
                    yield from claims(doers, "{s}", shifts[0], [thing], 0.9, known.AMOUNTS)
                else:
                    yield from claims(doers, "{s} " + preposition.lower_.replace("upon", "on"), verb, [thing], 0.95)
    for better in children(verb, "advmod", "acomp"):
        if better.lower_ in ("better", "worse") and word != "be":
            frame = "outperforms" if better.lower_ == "better" else "performs worse than"
            yield from claims(doers, frame, better, _than(better) or objects(verb, "than"))


def _shifts(noun: Token) -> list[Token]:
    return [word for word in children(noun, "amod") if word.lower_ in known.SHIFTS and word.lower_.endswith("ed")]


def _transitive(doers: list[Argument], verb: Token, thing: Token) -> Iterator[Claim]:
    word, noun = lemma(verb), lemma(thing)
    if noun in ("effect", "impact", "influence") and word in ("have", "exert", "show", "produce"):
        yield from claims(doers, "has an effect on", thing, objects(thing, "on") + objects(verb, "on"))
    elif noun in ("role", "part") and word in ("play", "have"):
        yield from claims(doers, "plays a role in", thing, objects(thing, "in") + objects(verb, "in"))
    elif (word, noun) in (("make", "use"), ("take", "advantage")):
        yield from claims(doers, "uses", thing, objects(thing, "of") + objects(verb, "of"))
    elif noun == "risk" and word in ("reduce", "decrease", "lower", "increase", "raise"):
        frame = "increases the risk of" if word in ("increase", "raise") else "reduces the risk of"
        yield from claims(doers, frame, verb, objects(thing, "of", "for"))
    elif word in known.ACHIEVING and noun in known.RESULTS:
        yield from _results(doers, verb, thing)
    elif word in known.PRODUCING and noun in known.CHANGES:
        yield from claims(doers, known.CHANGES[noun], thing, objects(thing, "in", "of"), 0.95, known.AMOUNTS)
    elif word == "include" and all(doer.token.tag_ == "NNS" for doer in doers):
        yield from claims(doers, "{s}", verb, [thing], 0.9)
    elif word == "increase" and noun in known.QUALITIES and objects(thing, "of"):
        yield from claims(doers, "improves", verb, objects(thing, "of"), 0.95)
    elif word not in known.VAGUE | {"compare"} and not children(verb, "prt", "oprd", "ccomp"):
        partial = (word in known.CAUSING and children(verb, "xcomp")) or objects(verb, "as", "into")
        yield from claims(
            doers, "{s}", verb, [thing], 0.6 if partial and word not in known.USING else 1, _through(verb)
        )
        if word == "outperform":
            yield from claims(doers, "is evaluated on", verb, objects(verb, "on") or objects(thing, "on"), 0.8)


def _results(doers: list[Argument], verb: Token, result: Token) -> Iterator[Claim]:
    """ "A achieves better accuracy than B on C"."""
    if has(result, {"better", "higher", "superior"}):
        rivals = objects(result, "than", "over") + objects(verb, "than", "over")
        yield from claims(doers, "outperforms", verb, rivals, 0.95)
    if lemma(result) in ("improvement", "gain"):
        rivals = [noun for over in later(result, {"over"}) for noun in children(over, "pobj")]
        yield from claims(doers, "outperforms", verb, rivals + objects(verb, "over"), 0.95)
    yield from claims(doers, "is evaluated on", verb, objects(result, "on") + objects(verb, "on"), 0.9)


def _with_two_objects(verb: Token) -> Iterator[Claim]:
    """ "We apply A to B", "we compare A and B", "improving B with A"."""
    word = lemma(verb)
    for thing in children(verb, "dobj"):
        wanted = {particle for other, particle in known.DITRANSITIVE if other == word}
        own = [preposition for preposition in prepositions(verb, wanted) if preposition.i > thing.i][:1]
        if word in known.USING | known.OFFERING:  # "For B, we use A"
            own = own or [preposition for preposition in prepositions(verb, {"for"}) if preposition.is_sent_start]
        for preposition in own or later(thing, wanted - {"in"})[:1]:
            if preposition.doc[preposition.i - 1].lower_ == "such":
                continue
            frame = "is {ed} " + preposition.lower_
            if word in known.OFFERING and preposition.lower_ == "for":
                frame = "is used for"
            others = children(preposition, "pobj")
            things = objects(thing, "of") if lemma(thing) in known.QUALITIES else [thing]
            yield from claims(things, frame, verb, others, 0.95 if own else 0.85)
        if word in ("compare", "combine") and not own and not later(thing, wanted):
            for first in objects(thing, "of") if lemma(thing) in known.QUALITIES | {"effect"} else [thing]:
                yield from each_other(first, "is {ed} with", verb, 0.85)
        opens_title = verb.is_sent_start and verb.dep_ == "ROOT" and verb.tag_ == "VBG" and not own
        if (word in ("improve", "enhance", "boost") or opens_title) and word not in known.VAGUE | known.USING:
            means = objects(verb, "with", "via", "through") + objects(thing, "with", "via", "through")
            yield from claims(means, "{s}", verb, [thing], 0.85, _through(verb))
        if word in ("demonstrate", "show", "verify", "validate") and lemma(thing) in known.QUALITIES:
            places = [
                noun for on in prepositions(verb, {"on"}) or later(thing, {"on"}) for noun in children(on, "pobj")
            ]
            yield from claims(objects(thing, "of"), "is evaluated on", thing, places, 0.85)


def _changed(verb: Token) -> Iterator[Claim]:
    """ "B fell with A", "B was reduced after A treatment"."""
    if (frame := known.CHANGING.get(lemma(verb))) and not children(verb, "dobj"):
        given = [noun for noun in objects(verb, "after", "during", "following", "with") if lemma(noun) in known.GIVING]
        drugs = [
            noun for noun in objects(verb, "with") if verb.tag_ != "VBZ" and not children(noun, "amod", "det", "acl")
        ]
        yield from claims(given or drugs, frame, verb, subjects(verb), 0.85, known.AMOUNTS)


def _experiments(verb: Token) -> Iterator[Claim]:
    """ "Experiments on B show that A ...", "results on B demonstrate the effectiveness of A"."""
    for trial in children(verb, "nsubj"):
        if lemma(trial) in ("experiment", "result", "evaluation"):
            places = [noun for head in (trial, *children(trial, "acl")) for noun in objects(head, "on")]
            tried = [noun for clause in children(verb, "ccomp") for noun in children(clause, "nsubj")]
            tried += [noun for merit in children(verb, "dobj") for noun in objects(merit, "of")]
            tried = [noun for noun in tried if lemma(noun) in known.MEANS or noun.tag_ == "NNP"]
            yield from claims(tried, "is evaluated on", trial, places, 0.92)


def each_other(first: Token, frame: str, trigger: Token, trust: float) -> Iterator[Claim]:
    """The claim that ties the two items of "A and B"."""
    for second in children(first, "conj"):
        if has(first, {"and"}):
            yield from (c for c in claims([first], frame, trigger, [second], trust) if c.subject.i < second.left_edge.i)


def _passive(verb: Token) -> Iterator[Claim]:
    things, word = subjects(verb), lemma(verb)
    if word not in known.VAGUE:
        agents = [noun for noun in objects(verb, "by") if not noun.like_num and noun.text != "%"]
        if word in ("characterize", "characterise", "accompany", "inspire", "motivate", "replace"):
            yield from claims(things, "is {ed} by", verb, agents)
        elif word in known.MEASURING | {"evaluate", "analyze", "analyse"}:
            yield from claims(agents, "measures" if word == "determine" else "{s}", verb, things, 0.95)
        else:
            yield from claims(agents, "{s}", verb, things, 0.95, _through(verb))
    for preposition in prepositions(verb, known.PASSIVE_PREPOSITIONS):
        particle, others = preposition.lower_.replace("upon", "on"), children(preposition, "pobj")
        if not all(between.tag_ == "RB" for between in verb.doc[verb.i + 1 : preposition.i]) or preposition.i < verb.i:
            continue
        if particle == "with" and word in known.MEASURING:
            yield from claims(others, "measures", verb, things, 0.9)
        elif particle == "with" and word == "treat":
            ills = [Argument(ill, 0.9) for thing in things for ill in objects(thing.token, "with") if ill.i < verb.i]
            yield from claims(things + ills, "is {ed} with", verb, others)
        elif particle == "for" and word in known.OFFERING:
            yield from claims(things, "is used for", verb, others, 0.95)
        elif (particle == "with" and word in known.CHANGING) or any(map(is_care, others)):
            continue
        elif (word, particle) in known.DITRANSITIVE:
            yield from claims(things, "is {ed} " + particle, verb, others)
        elif word not in known.VAGUE or (word in ("observe", "find") and particle == "in"):
            yield from claims(things, "is {ed} " + particle, verb, others, 0.65 if particle == "in" else 0.75)


def _hyphenated(means: Token, verb: Token) -> Iterator[Claim]:
    """ "A-based B", "A-induced B"."""
    if verb.dep_ == "amod" and verb.head.i > verb.i and means.tag_ in NOUNS:
        thing = [Argument(verb.head)]
        if verb.lower_ in ("induced", "mediated", "stimulated", "evoked", "activated", "regulated"):
            yield from claims([means], "{s}", verb, thing, 0.95, wide=False)
        elif frame := {"based": "is based on", "associated": "is associated with", "treated": "is treated with"}.get(
            verb.lower_
        ):
            yield from claims(thing, frame, verb, [means], 0.9, wide=False)


def _using(verb: Token) -> Iterator[Claim]:
    head, means = verb.head, children(verb, "dobj")
    if head.dep_ == "dobj" and lemma(head.head) in known.MEASURING | {"evaluate", "train", "generate", "extract"}:
        head = head.head
    if head.tag_ in NOUNS:
        yield from claims(antecedent(head, verb), "uses", verb, means, 0.95)
    elif head.i < verb.i:
        things = subjects(head) if is_passive(head) else [Argument(noun) for noun in children(head, "dobj")]
        if not is_passive(head):
            users = [user for user in subjects(head) if lemma(user.token) in known.MEANS]
            yield from claims(users, "uses", verb, means, 0.9)
        if lemma(head) in known.MEASURING:
            yield from claims(means, "measures" if lemma(head) == "determine" else "{s}", head, things, 0.9)
        elif lemma(head) in known.DOING:
            yield from claims(means, "is used for", verb, things, 0.9)
        elif lemma(head) in ("improve", "enhance"):
            yield from claims(means, "{s}", head, things, 0.85, known.QUALITIES)
        elif lemma(head) in known.OFFERING - {"train", "build", "create", "construct"}:
            yield from claims(things, "uses", verb, means, 0.75)
        elif lemma(head) not in known.VAGUE:
            yield from claims(things, "is {ed} with", head, means, 0.8)
    yield from _with_two_objects(verb)


def _compared(verb: Token) -> Iterator[Claim]:
    """ "A lowers C compared with B"."""
    if lemma(verb.head) != "be" and not is_passive(verb.head) and children(verb.head, "dobj"):
        yield from claims(subjects(verb.head), "is compared with", verb, objects(verb, "with", "to"), 0.8)


def _than(adjective: Token) -> list[Token]:
    return [noun for word in (adjective, *children(adjective, "conj")) for noun in objects(word, "than")]


def of_adjective(adjective: Token) -> Iterator[Claim]:
    things, word = subjects(adjective), adjective.lower_
    if not things:
        return
    rivals = _than(adjective) or [noun for than in later(adjective, {"than"}) for noun in children(than, "pobj")]
    if adjective.dep_ == "acomp":
        rivals = rivals or objects(adjective.head, "than")
    if rivals and word in ("better", "superior"):
        yield from claims(things, "outperforms", adjective, rivals)
    elif rivals and adjective.tag_ == "JJR" and word not in ("more", "less"):
        yield from claims(
            things, "is {word} than", adjective, rivals, 0.6 if objects(adjective, "in", "with") else 0.85
        )
    elif rivals and has(adjective, {"more", "less"}):
        yield from claims(
            things, f"is {'more' if has(adjective, {'more'}) else 'less'} {{word}} than", adjective, rivals
        )
    if adjective.i and adjective.nbor(-1).lower_ == "as":
        yield from claims(things, "is as {word} as", adjective, objects(adjective, "as"))
    for preposition in children(adjective, "prep") + children(adjective.head, "prep"):
        if (word, preposition.lower_) in known.ADJECTIVES and preposition.i == adjective.i + 1:
            for other in children(preposition, "pobj"):
                if word == "due":
                    yield from claims([other], "causes", adjective, things, 0.85)
                elif not is_care(other):
                    yield from claims(things, "is {word} " + preposition.lower_, adjective, [other], 0.95)
