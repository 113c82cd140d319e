"""Build a predicate, such as "is evaluated on", from a frame and a word of the sentence, its trigger.

A frame is a predicate that may have one slot for the trigger: "{s}" takes a verb in the third person singular, "{ed}"
takes its past participle, and "{word}" takes the trigger as it is written.
"""

import re
from collections.abc import Iterable

# Verbs, and then whole predicates, that say the same as a commoner one.
SAME_VERBS = {
    "use": ("employ", "utilize", "utilise", "leverage", "exploit", "adopt", "harness"),
    "outperform": ("surpass", "beat"),
    "improve": ("boost",),
    "reduce": ("decrease", "lower", "diminish", "lessen"),
    "increase": ("elevate",),
    "address": ("tackle",),
    "build": ("construct",),
    "analyze": ("analyse",),
    "characterize": ("characterise",),
    "generalize": ("generalise",),
    "metabolize": ("metabolise",),
    "recognize": ("recognise",),
}
SAME_PREDICATES = {
    "uses": ("applies",),
    "is used for": ("is applied for",),
    "outperforms": ("is superior to", "improves on", "improves over"),
    "is based on": ("builds on", "is built on", "is founded on"),
    "is evaluated on": ("is tested on", "is validated on", "is benchmarked on"),
    "is compared with": ("is compared to", "is compared against"),
    "is associated with": ("is related to", "is linked to", "is linked with", "relates to", "is associated to"),
    "correlates with": ("is correlated with", "is correlated to"),
    "consists of": ("is composed of", "is comprised of", "comprises"),
    "leads to": ("results in",),
    "depends on": ("is dependent on", "is dependent upon"),
    "is important for": tuple(
        f"is {adjective} {preposition}"
        for adjective in ("important", "crucial", "essential", "critical", "vital")
        for preposition in ("for", "to", "in")
    ),
    "is useful for": ("is helpful for", "is useful in", "is helpful in", "is valuable for"),
    "is comparable to": ("is comparable with",),
    "is integrated into": ("is incorporated into", "is incorporated in", "is integrated in"),
    "is trained on": ("is pretrained on",),
    "has an effect on": ("affects", "influences", "impacts"),
}
# What a hyphen may tie to a verb, and how the two are then spelt.
PREFIXES = {prefix: prefix for prefix in ("pre", "up", "down", "out", "over", "under", "re", "de")} | {
    prefix: prefix + "-" for prefix in ("fine", "co", "cross", "self", "post", "back")
}

_VERB = {other: verb for verb, others in SAME_VERBS.items() for other in others}
_PREDICATE = {other: predicate for predicate, others in SAME_PREDICATES.items() for other in others}


class Verbs:
    """Inflects verbs from a table, whose rows are "base third-person participle other-forms...", or else by rule."""

    def __init__(self, rows: Iterable[str]) -> None:
        split = [row.split() for row in rows]
        self._forms = {form: tuple(row[:3]) for row in split for form in row}

    def forms(self, word: str) -> tuple[str, ...] | None:
        """The base, third person and participle of a verb in any form. None for what cannot be a verb."""
        return self._forms.get(word) or _regular(word)

    def predicate(self, frame: str, trigger: str, prefix: str = "") -> str:
        """The frame, filled with a trigger in lower case and any word hyphenated to it. Empty where it does not fit."""
        if "{word}" in frame:
            frame = frame.format(word=trigger) if trigger.isalpha() else ""
        elif "{" in frame:
            forms = self.forms(trigger)
            if not forms or forms[0] in ("be", "have", "do"):
                return ""
            joined = PREFIXES.get(prefix, "")
            if not joined and forms[0] in _VERB:
                forms = self.forms(_VERB[forms[0]]) or forms
            frame = frame.format(s=joined + forms[1], ed=joined + forms[2])
        return _PREDICATE.get(frame, frame)


def _regular(word: str) -> tuple[str, ...] | None:
    """Inflect a verb that the table lacks. Coined verbs nearly all end in -ate, -ize, -ise, -yze or -ify."""
    if match := re.fullmatch(r"([a-z]{3,}(?:at|[iy][sz]))(?:e|es|ed|ing)", word):
        return f"{match[1]}e", f"{match[1]}es", f"{match[1]}ed"
    if match := re.fullmatch(r"([a-z]{2,}if)(?:y|ies|ied|ying)", word):
        return f"{match[1]}y", f"{match[1]}ies", f"{match[1]}ied"
    return None
