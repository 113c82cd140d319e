"""The words that the rules know, as lemmas. `relstore.instances.predicates` says what a frame is."""

from relstore.mentions.general_words import words


def phrases(text: str) -> frozenset[tuple[str, str]]:
    """From "rely:on,upon lead:to", the pairs (rely, on), (rely, upon) and (lead, to)."""
    entries = (entry.split(":") for entry in text.split())
    return frozenset((word, particle) for word, particles in entries for particle in particles.split(","))


# Nouns that stand for what follows their "of": "a number of baselines", "the use of aspirin".
EMPTY = words(
    """number variety range set series kind type class family form sort couple pair lot collection amount plethora
    multitude host suite array majority most all many some both each several one two three four five use usage
    application addition administration dose dosage injection infusion presence combination version variant
    implementation task problem notion concept idea technique method framework process case incorporation inclusion
    introduction ensemble mixture course regimen intake field domain area advantage power strength"""
)
# Nouns that stand for their "of" after certain verbs: "improves the accuracy of B", "raises the level of B".
QUALITIES = words("accuracy performance quality effectiveness efficacy efficiency result score precision robustness")
QUALITY_VERBS = words("improve enhance boost outperform evaluate compare affect degrade hurt assess test")
AMOUNTS = words(
    """level concentration expression activity rate incidence frequency severity production release secretion synthesis
    formation development progression occurrence symptom degree prevalence onset activation"""
)
AMOUNT_VERBS = words(
    """increase decrease reduce lower raise elevate inhibit suppress block prevent induce stimulate attenuate enhance
    regulate modulate promote relieve alleviate mitigate antagonize potentiate abolish"""
)
ASPECTS = QUALITIES | AMOUNTS | words("intensity duration safety tolerability size speed cost use number extent")
# "Increased blood pressure" is not blood pressure.
SHIFTS = words(
    "fewer less increased decreased reduced elevated lower higher low high impaired improved diminished enhanced"
)
# Nouns that their modifier stands for: "omeprazole treatment", "the BERT model".
LIGHT = words(
    """model method approach system technique algorithm framework architecture baseline task dataset corpus benchmark
    treatment therapy administration use monotherapy level concentration expression activity tablet infusion"""
)
# Nouns for a means, after which "for" tells the purpose.
MEANS = words(
    """model method approach system technique algorithm framework architecture tool toolkit toolbox network corpus
    dataset resource benchmark metric measure strategy procedure scheme mechanism platform interface parser tagger
    classifier learning embedding representation feature formalism grammar methodology paradigm pipeline library package
    software application environment lexicon dictionary database treebank ontology engine transformer attention encoder
    decoder autoencoder field machine training pretraining augmentation adaptation modeling modelling module component
    solution workbench service program device instrument assay test scale questionnaire therapy drug agent medication
    regimen surgery protocol inhibitor antagonist blocker agonist vaccine catalyst sensor estimator heuristic rule
    objective function loss graph kernel transducer automaton search decoding inference distillation regularization
    supervision clustering sampling selection optimization baseline suite testbed guideline criterion knowledge
    information data datum editor generator analyzer analyser translator recognizer detector lstm bert"""
)
TASKS = words(
    """analysis detection translation parsing generation recognition classification extraction summarization
    disambiguation tagging labeling labelling prediction segmentation alignment resolution identification answering
    induction retrieval estimation linking understanding correction simplification mining completion reasoning synthesis
    imaging"""
)
COLLECTIONS = words("corpus dataset database treebank lexicon dictionary")
NO_END = words("example instance choice reason purpose sake majority part lack")
NO_MEANS = words(
    """need implication challenge result reason evidence potential support demand requirement problem difficulty issue
    room way time direction motivation opportunity explanation case call account performance accuracy score risk factor
    value rate ratio interval point improvement gain art study trial patient indication preference affinity selectivity
    level difference effect question goal interest basis foundation obstacle bottleneck limitation workshop conference
    search quest lesson task step work research paper submission finding consequence candidate substrate"""
)
# Nouns that name no kind of thing, or that need their complement to make sense.
NO_KIND = words(
    """level step part way result lack number amount one order need key goal aim purpose objective focus subject case
    fact reason basis example topic issue question matter consequence function effect use majority source target product
    contribution idea advantage limitation difference increase decrease reduction improvement combination set collection
    first % percent time year day week month group mg finding outcome al"""
)
TIMES = words(
    "time year day week month hour h min minute period baseline end decade date past paper article study work"
)

# The parser takes the first word of these for a verb.
COMPOUNDS = phrases("converting:enzyme shared:task,tasks blocking:agent,agents,drugs named:entity,entities")
# Verbs that say too little to name a relation, or whose subject or object is seldom a thing.
VAGUE = words(
    """be have do make take give get show demonstrate present describe report find suggest indicate reveal confirm
    discuss conclude note see know let put become remain seem appear play pose follow accord regard concern consider
    investigate examine study explore propose introduce conduct perform carry call name dub term mean need want say
    bring keep hold go come turn set draw pay shed open gain attract reach meet face enrol enroll randomize randomise
    assign complete enter review summarize highlight illustrate verify prove establish try start begin continue leave
    undertake experience exhibit display offer obtain yield develop observe base form underlie"""
)
# "A aims to improve B": the subject of these is also the subject of their infinitive.
CONTROL = words(
    """aim try attempt seek help learn manage fail seem appear tend continue serve prove show find know report think
    believe use design propose develop intend expect demonstrate employ apply train introduce utilize utilise adopt
    suggest claim able unable likely sufficient struggle start begin exploit leverage devise build create extend"""
)
# "We use A to improve B": the object of these is the subject of the infinitive.
USING = words("use employ utilize utilise leverage exploit apply adopt")
OFFERING = words("propose present introduce develop design devise build describe train create construct implement")
CAUSING = words("allow enable help force encourage")
# "A is measured with B" says that B measures A. "A is performed with B" says that B is used for A.
MEASURING = words("measure assess determine quantify estimate monitor detect identify diagnose")
DOING = words("perform do achieve accomplish conduct carry solve tackle address approach realize")
ACHIEVING = words(
    "achieve obtain yield reach attain give get produce show demonstrate provide have establish set report"
)
RESULTS = QUALITIES | words("improvement gain art f1 bleu sota")

# "A relies on B"
INTRANSITIVE = phrases(
    """rely:on,upon depend:on,upon build:on,upon consist:of lead:to result:in,from focus:on benefit:from suffer:from
    correlate:with contribute:to interact:with bind:to belong:to deal:with cope:with account:for act:as,on,through
    serve:as function:as differ:from operate:on work:on,with apply:to generalize:to,across scale:to respond:to
    correspond:to refer:to derive:from stem:from arise:from learn:from draw:on compete:with interfere:with
    protect:against occur:in participate:in help:in,with aid:in improve:on,over,upon relate:to adapt:to attend:to
    originate:from,in react:with run:on emerge:as struggle:with vary:with,across increase:with decrease:with allow:for
    agree:with"""
)
# "We apply A to B" says that A is applied to B.
DITRANSITIVE = phrases(
    """apply:to,on,in,for use:for,in,as employ:for,in,as utilize:for,in,as exploit:for leverage:for adopt:for,as
    evaluate:on,with,against,in test:on,against validate:on train:on,with pretrain:on tune:on compare:with,to,against
    combine:with integrate:into,with,in incorporate:into,in extract:from derive:from learn:from induce:from mine:from
    collect:from acquire:from obtain:from generate:from build:from,on construct:from translate:into,to convert:into,to
    transform:into map:to,into,onto adapt:to,for extend:to,with augment:with enrich:with equip:with enhance:with
    annotate:with replace:with,by treat:with,as model:as formulate:as cast:as frame:as view:as represent:as
    associate:with link:to,with align:with,to add:to inject:into base:on divide:into decompose:into classify:into
    transfer:to,from distinguish:from protect:against,from propose:for develop:for design:for"""
)
PASSIVE_PREPOSITIONS = words("in on with to for from as into against upon onto of")
# "A is effective for B"
ADJECTIVES = phrases(
    """effective:in,for,against,at efficacious:in,for useful:for,in helpful:for,in beneficial:for,in,to
    important:for,in,to crucial:for,to,in essential:for,to,in critical:for,to,in vital:for,to necessary:for suitable:for
    appropriate:for applicable:to similar:to comparable:to,with equivalent:to competitive:with,to superior:to
    inferior:to responsible:for sensitive:to resistant:to robust:to,against vulnerable:to susceptible:to prone:to
    dependent:on,upon independent:of consistent:with compatible:with different:from complementary:to related:to
    specific:to,for selective:for common:in prevalent:in present:in available:for active:against predictive:of due:to
    relevant:to,for safe:in,for valuable:for"""
)
BETTER = words("well good superior accurate")
# "A is a risk factor for B"
ROLES = {
    ("cause", "of"): "causes",
    ("factor", "for"): "is a risk factor for",
    ("treatment", "for"): "treats",
    ("treatment", "of"): "treats",
    ("therapy", "for"): "treats",
    ("inhibitor", "of"): "inhibits",
    ("antagonist", "of"): "antagonizes",
    ("inducer", "of"): "induces",
    ("activator", "of"): "activates",
    ("regulator", "of"): "regulates",
    ("predictor", "of"): "predicts",
    ("measure", "of"): "measures",
    ("marker", "of"): "is a marker of",
    ("marker", "for"): "is a marker of",
    ("metabolite", "of"): "is a metabolite of",
    ("substrate", "of"): "is a substrate of",
    ("substrate", "for"): "is a substrate of",
    ("complication", "of"): "is a complication of",
    ("alternative", "to"): "is an alternative to",
    ("extension", "of"): "extends",
    ("extension", "to"): "extends",
    ("generalization", "of"): "generalizes",
    ("variant", "of"): "is a kind of",
    ("type", "of"): "is a kind of",
    ("kind", "of"): "is a kind of",
    ("form", "of"): "is a kind of",
    ("class", "of"): "is a kind of",
    ("instance", "of"): "is a kind of",
    ("case", "of"): "is a kind of",
    ("part", "of"): "is part of",
    ("component", "of"): "is part of",
    ("component", "in"): "is part of",
    ("subtask", "of"): "is part of",
    ("step", "in"): "is part of",
}
# "the effect of A on B": for a noun, the prepositions of its second argument and the frame.
OF_AND = {
    **dict.fromkeys(words("effect impact influence"), (words("on upon"), "has an effect on")),
    **dict.fromkeys(words("use usage"), (words("for"), "is used for")),
    **dict.fromkeys(words("application"), (words("to"), "is applied to")),
    **dict.fromkeys(words("role involvement"), (words("in"), "plays a role in")),
    **dict.fromkeys(words("comparison"), (words("with to"), "is compared with")),
    **dict.fromkeys(words("association relationship relation"), (words("with to"), "is associated with")),
    **dict.fromkeys(words("correlation"), (words("with"), "correlates with")),
    **dict.fromkeys(words("interaction"), (words("with"), "interacts with")),
    **dict.fromkeys(words("combination"), (words("with"), "is combined with")),
    **dict.fromkeys(words("integration incorporation"), (words("into"), "is integrated into")),
    **dict.fromkeys(words("treatment management"), (words("with"), "is treated with")),
    **dict.fromkeys(words("extraction acquisition"), (words("from"), "is extracted from")),
    **dict.fromkeys(words("superiority advantage"), (words("over"), "outperforms")),
    **dict.fromkeys(words("contribution"), (words("to"), "contributes to")),
}
# "the association between A and B"
BETWEEN = {
    "association": "is associated with",
    "relationship": "is associated with",
    "difference": "differs from",
    "link": "is associated with",
    "correlation": "correlates with",
    "interaction": "interacts with",
    "comparison": "is compared with",
}
# "the inhibition of B by A"
NOMINALS = {
    "inhibition": "inhibits",
    "reduction": "reduces",
    "activation": "activates",
    "induction": "induces",
    "stimulation": "stimulates",
    "suppression": "suppresses",
    "regulation": "regulates",
    "modulation": "modulates",
    "prevention": "prevents",
    "enhancement": "enhances",
    "improvement": "improves",
    "blockade": "blocks",
    "attenuation": "attenuates",
    "potentiation": "potentiates",
    "phosphorylation": "phosphorylates",
    "upregulation": "upregulates",
    "downregulation": "downregulates",
    "detection": "detects",
    "metabolism": "metabolizes",
}
# "A produced a reduction in B"
CHANGES = {"reduction": "reduces", "decrease": "reduces", "fall": "reduces", "increase": "increases"} | {
    "rise": "increases",
    "elevation": "increases",
    "improvement": "improves",
    "inhibition": "inhibits",
}
CHANGING = dict.fromkeys(words("reduce decrease lower fall decline"), "reduces") | {
    "increase": "increases",
    "rise": "increases",
    "improve": "improves",
}
GIVING = words("treatment therapy administration infusion monotherapy pretreatment")
PRODUCING = words("produce cause induce result lead show yield achieve provide bring give demonstrate")
# "A in the treatment of B"
CARE = {"treatment": "treats", "management": "treats", "therapy": "treats", "prevention": "prevents"} | {
    "prophylaxis": "prevents",
    "relief": "relieves",
    "eradication": "eradicates",
}

HEDGING_MODALS = words("may might could would should")
HEDGING_ADVERBS = words("possibly potentially probably perhaps likely presumably apparently")
HEDGING = words("suggest hypothesize hypothesise speculate believe think assume suspect seem appear likely postulate")
ASKING = words("investigate examine study assess evaluate determine explore test compare analyze analyse ask")
DENYING = words("fail unable struggle")
