"""The singular of an English noun, as science writes it."""

import re

from relstore.mentions.general_words import words

IRREGULAR = dict(
    pair.split(":")
    for pair in words("""
    algae:alga antennae:antenna appendices:appendix automata:automaton axes:axis bacilli:bacillus bacteria:bacterium
    calves:calf children:child corpora:corpus cortices:cortex crises:crisis criteria:criterion curricula:curriculum
    echoes:echo emboli:embolus emojis:emoji feet:foot foci:focus formulae:formula fungi:fungus genera:genus halves:half
    helices:helix heroes:hero indices:index larvae:larva leaves:leaf lemmata:lemma lexica:lexicon lives:life loci:locus
    matrices:matrix maxima:maximum men:man menus:menu metastases:metastasis mice:mouse minima:minimum
    mitochondria:mitochondrion mosquitoes:mosquito nuclei:nucleus optima:optimum phenomena:phenomenon potatoes:potato
    quizzes:quiz radii:radius schemata:schema shelves:shelf spectra:spectrum stimuli:stimulus strata:stratum taxa:taxon
    teeth:tooth testes:testis thesauri:thesaurus thrombi:thrombus tomatoes:tomato vertebrae:vertebra vertices:vertex
    volcanoes:volcano vortices:vortex wikis:wiki women:woman zeroes:zero
""")
)
NOT_PLURAL = words("""
    acoustics aesthetics alias always analytics asbestos ascites atlas bayes bias biceps canvas caries chaos cosmos
    diabetes does economics electronics ethics faeces feces forceps gas genetics geriatrics graphics herpes lens
    logistics means measles mechanics menses mers moses mumps news obstetrics optics paediatrics pancreas pediatrics
    perhaps phonetics physics politics pons quadriceps rabies reuters rickets robotics sars scabies semantics series
    species statistics stokes texas towards trans whereas
""")
SINGULAR_ENDINGS = ("ss", "us", "is", "linguistics", "omics", "kinetics", "dynamics", "matics", "physics", "species")
# The first rule that fits the end of a word applies.
RULES = [
    (re.compile(ending + "$", re.IGNORECASE), singular)
    for ending, singular in [
        (r"(lys|thes|gnos|stenos|thrombos|psychos|neuros|mycos|mitos|anastomos|ellips)es", r"\1is"),
        (r"(^.ie|movie|calorie|cookie|selfie|zombie|^ache|[^aeort]ache|niche)s", r"\1"),
        (r"(.)ies", r"\1y"),
        (r"(ss|x|ch|sh|bias|alias|atlas|^gas|lens|virus|status|fetus|sinus|corpus|^bus|census|campus|bonus)es", r"\1"),
        (r"(.)s", r"\1"),
    ]
]
MAX_ACRONYM = 5  # letters: "AIDS" is an acronym, "MODELS" a plural in capitals


def singular(word: str) -> str:
    """The word in the singular, with its capitals. One that is no plural stays as it is."""
    lower = word.lower()
    if lower in IRREGULAR:
        return word[0] + IRREGULAR[lower][1:]
    if len(word) > 2 and word[-1] == "s" and word[-2].isupper():
        return word[:-1]
    if not lower.endswith("s") or len(word) <= (MAX_ACRONYM if word[-1] == "S" else 3):
        return word
    if word[-1] == "S" and not word.isupper():  # a name, such as "MetaTS"
        return word
    if lower in NOT_PLURAL or lower.endswith(SINGULAR_ENDINGS):
        return word
    return next(ending.sub(stem, word) for ending, stem in RULES if ending.search(word))
