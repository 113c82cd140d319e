"""Model-written sentence templates, for what is too rare in the corpora to be learned there.

That is mainly denials, and the verbs of other fields. In a template, A, B and C are mentions, a star marks the trigger,
and V, Vs and Ved are forms of a verb. A claim is subject, stance and object: ">" states, "!" denies and "?" supposes.
"""

import random
import re
from collections.abc import Iterator, Sequence

from training.statements.labels import Label, Labelled

TEMPLATES = [
    ("A *Vs B", "{s}", "A>B"),
    ("A *V B", "{s}", "A>B"),
    ("(these|such|most|some) A *V (the |)B", "{s}", "A>B"),
    ("A (strongly |also |significantly |)*Ved (the |)B", "{s}", "A>B"),
    ("(both |||)A and C *(V|V|Ved) B", "{s}", "A>B C>B"),
    ("B (is|was|are|were) *Ved by A", "{s}", "A>B"),
    ("A (does not|did not|do not|doesn't|didn't|don't|doesn’t|cannot|can't|could not|will not) *V B", "{s}", "A!B"),
    ("A does not (always|necessarily|significantly|seem to|appear to) *V B", "{s}", "A!B"),
    ("A (fails|failed|is unable|was not able|was not found|is insufficient|is not enough) to *V B", "{s}", "A!B"),
    ("A (never|no longer|hardly|rarely) *Vs B", "{s}", "A!B"),
    ("B (is not|was not|were not|isn't|cannot be) *Ved by A", "{s}", "A!B"),
    ("neither A nor C *(Ved|Vs) B", "{s}", "A!B C!B"),
    ("A *Ved neither B nor C", "{s}", "A!B A!C"),
    ("none of the A *Ved B", "{s}", "A!B"),
    ("A(, but not C,| but not C|, and not C,) *(Ved|Vs) B", "{s}", "A>B C!B"),
    ("A *(Ved|Vs) B(,|) but not C", "{s}", "A>B A!C"),
    ("A *(Ved|Vs) not only B but also C", "{s}", "A>B A>C"),
    ("(there is|we found|we find) no evidence that A *Vs B", "{s}", "A!B"),
    ("(it is not true|we could not show|our data do not show|it is unlikely) that A *Vs B", "{s}", "A!B"),
    ("A (may|might|could|is thought to|seems to|is likely to) *V B", "{s}", "A?B"),
    ("(we ask|we test|it is unclear|it is not known|we examined) (whether|if) A *Vs B", "{s}", "A?B"),
    ("(we hypothesize|we conjecture|it is possible|we expect) that A *Vs B", "{s}", "A?B"),
    ("(does|can|do) A *V B?", "{s}", "A?B"),
    ("A (is not|was not|isn't|is not significantly) *(associated|correlated) with B", "is {ed} with", "A!B"),
    ("(no|no significant) *(association|relationship) was (found|seen) between A and B", "is associated with", "A!B"),
    ("there (was|is) no (significant |)*(effect|influence) of A on B", "has an effect on", "A!B"),
    ("A (has|had) (no|no significant|little or no|no measurable) *(effect|impact) on B", "has an effect on", "A!B"),
    ("there was no (significant |)*difference between A and B", "differs from", "A!B"),
    ("A (is|was) (not|no) *better than B", "outperforms", "A!B"),
    ("(we describe|we report a case of|we studied|this is a model of) A-*(induced|mediated) B", "{s}", "A>B"),
]
OPENINGS = ("", "", "", "", "however, ", "in contrast, ", "overall, ", "we find that ", "the results show that ")
CLOSINGS = (
    ".",
    ".",
    ".",
    ".",
    " in most cases.",
    " at all doses.",
    " on average.",
    " in our experiments.",
    " (Table 2).",
)
TRUST = 0.95


def sentences(count: int, names: Sequence[str], verbs: Sequence[Sequence[str]]) -> Iterator[Labelled]:
    """Templates filled at random with these mentions and regular verbs (base, third person, participle)."""
    chance = random.Random(0)
    for _ in range(count):
        template, frame, claims = chance.choice(TEMPLATES)
        template = re.sub(r"\((.*?)\)", lambda options: chance.choice(options[1].split("|")), template)
        if not template.endswith("?"):
            template = chance.choice(OPENINGS) + template + chance.choice(CLOSINGS)
        fillers = dict(zip(("V", "Vs", "Ved"), chance.choice(verbs), strict=True))
        fillers |= {slot: chance.choice(names) for slot in "ABC"}
        text, spans, trigger = "", {}, 0
        for part in re.split(r"(\*|\b(?:[ABC]|V|Vs|Ved)\b)", template):
            if part == "*":
                trigger = len(text)
                continue
            start, text = len(text), text + fillers.get(part, part)
            if part in ("A", "B", "C"):
                spans[part] = start, len(text)
        number, labels = {slot: place for place, slot in enumerate(spans)}, {}
        for subject, stance, thing in map(tuple, claims.split()):
            ends = number[subject], number[thing]
            label = Label(frame, trigger, TRUST, ends[0] > ends[1], negated=stance == "!", hedged=stance == "?")
            labels[min(ends), max(ends)] = label
        yield Labelled(text[0].upper() + text[1:], list(spans.values()), labels)
