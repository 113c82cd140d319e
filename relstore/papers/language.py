"""Whether a paper is in English. Only a text that is clearly in another language counts as not."""

import re

SAMPLE = 3_000
_WORD = re.compile(r"[^\W\d_]+")
_LATIN = re.compile("[A-Za-z\u00c0-\u024f\u1e00-\u1eff]")
_ENGLISH_WORDS = """the of and to with that this these those from by are were be been has have had which we our their
    its it not than or between through using based into can how what when but also after about such both for"""
# Function words of the common Latin-script languages of science that are no English words or usual abbreviations.
_FOREIGN_WORDS = """le la les des du une un dans pour sur avec nous est sont qui que cette ces aux par de en
    der das und ist nicht eine einer eines ein dem den von zur zum auf für werden wird sich bei im zu aus
    el los las del una por para con como se su sus este esta entre sobre da dos em uma não são ao na nas foi
    il di della delle dei degli che sono nel nella gli het een voor zijn wordt niet och att är av på og til af
    się jest oraz dla przez pro jsou ve bir bu ile için olarak yang dengan untuk dari pada ini și în"""
_ENGLISH = frozenset(_ENGLISH_WORDS.split())
_FOREIGN = frozenset(_FOREIGN_WORDS.split())


def is_english(text: str) -> bool:
    text = text[:SAMPLE]
    if (text.count(" the ") + text.count(" and ")) * 250 > len(text):
        return True
    words = _WORD.findall(text)
    if not text.isascii():
        letters = "".join(words)
        # One character of Chinese or Japanese says as much as several Latin letters.
        if (other := len(_LATIN.sub("", letters))) >= 8 and other > 0.35 * len(letters):
            return False
    english = sum(word.lower() in _ENGLISH for word in words)
    foreign = [word for word in words if word in _FOREIGN]
    if len(set(foreign)) >= 3 and len(foreign) > 2 * english:
        return False
    # Long prose with next to no English function word, and with letters that English lacks.
    return not (len(words) >= 40 and english < 0.04 * len(words) and sum(not w.isascii() for w in words) >= 4)
