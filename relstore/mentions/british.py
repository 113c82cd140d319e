"""One spelling for the words that British and American science write differently."""

import re

# Each rule needs enough of the word to leave "four", "aerial", "supervised", "promising" and "controlled" alone.
RULES = [
    (r"(arm|behavi|col|endeav|fav|flav|harb|hon|hum|lab|neighb|od|rig|rum|tum|vap|vig)our", r"\1or"),
    (r"ae(?=mi[ac]|sthe|tiol|tiop)|(?<=h)ae(?=m)|(?<=p)ae(?=d)|(?<=[cfn])ae(?=c|sar)", "e"),
    (r"(arch|pal)aeo", r"\1eo"),
    (r"(?<![^o])oe(?=dem|soph|str[aiou])|(?:(?<=rrh)|(?<=pn))oe|(?<=f)oe(?=t)|(?<=c)oe(?=liac)|(?<=am)oe(?=b)", "e"),
    (r"(?<=\w\w)is(?=ation)", "iz"),
    (r"(\w\w(?:al|an|ar|at|en|er|es|et|gn|ic|il|im|in|it|ndom|ol|on|or|stom))is(?=(?:ed|er|ing)$)", r"\1iz"),
    (r"(?<=ly)s(?=(?:ed|er|ing)$)(?<=\w{3}lys)", "z"),
    (r"(calib|cent|fib|goit|lit|met|tit)re$", r"\1er"),
    (r"(cancel|channel|counsel|label|level|model|signal|travel|tunnel)l(?=ed$|er$|ing$)", r"\1"),
    (r"sulph", "sulf"),
    (r"(?<=anal)og$|(?<=dial)og$|(?<=catal)og$", "ogue"),
]
_ANY_RULE = re.compile("|".join(pattern for pattern, _ in RULES))
_RULES = [(re.compile(pattern), replacement) for pattern, replacement in RULES]
WORDS = {
    "ageing": "aging",
    "aluminium": "aluminum",
    "artefact": "artifact",
    "defence": "defense",
    "grey": "gray",
    "judgement": "judgment",
    "licence": "license",
    "manoeuvre": "maneuver",
    "mould": "mold",
    "programme": "program",
}


def one_spelling(word: str) -> str:
    """A word in lower case, spelt as its counterpart is: "tumour" and "tumor" both give "tumor"."""
    if _ANY_RULE.search(word):
        for rule, replacement in _RULES:
            word = rule.sub(replacement, word)
    return WORDS.get(word, word)
