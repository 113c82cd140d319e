import re

import numpy as np
import pytest

from relstore.instances.pairs import pair
from relstore.instances.statements import RELATED, read
from relstore.text.spans import Instances, Spans
from relstore.text.tokens import tokenize


def marked(*texts):
    """The mentions that square brackets mark."""
    rows = [
        (number, found.start() - 2 * earlier, found.end() - 2 * earlier - 2)
        for number, text in enumerate(texts)
        for earlier, found in enumerate(re.finditer(r"\[.*?\]", text))
    ]
    return Spans(tokenize([re.sub(r"[\[\]]", "", text) for text in texts]), *np.array(rows, dtype=int).reshape(-1, 3).T)


def stated(text):
    instances = pair(marked(text))
    found, names = read(instances), instances.mentions.strings()
    lines = set()
    for i in np.flatnonzero(found.related >= RELATED):
        ends = [names[instances.left[i]], names[instances.right[i]]][:: -1 if found.reversed[i] else 1]
        stance = "NOT " * bool(found.negated[i]) + "MAYBE " * bool(found.hedged[i])
        lines.add(f"{ends[0]} / {stance}{found.predicate[i]} / {ends[1]}")
    return lines


PLAIN = {
    "[Beam search] clearly outperformed [greedy decoding].": ["Beam search / outperforms / greedy decoding"],
    "We use [suffix arrays] for [phrase extraction].": ["suffix arrays / is used for / phrase extraction"],
    "Our [tagger] employs [word clusters].": ["tagger / uses / word clusters"],
    "The [parser] is based on [tree kernels].": ["parser / is based on / tree kernels"],
    "We tested our [model] on the [Penn Treebank].": ["model / is evaluated on / Penn Treebank"],
    "[Obesity] is strongly associated with [sleep apnea].": ["Obesity / is associated with / sleep apnea"],
    "[Timolol] was more effective than [pilocarpine].": ["Timolol / is more effective than / pilocarpine"],
    "[Heart rate] was reduced by [atenolol].": ["atenolol / reduces / Heart rate"],
    "Inhibition of [platelet aggregation] by [aspirin].": ["aspirin / inhibits / platelet aggregation"],
    "Effects of [caffeine] on [sleep latency].": ["caffeine / has an effect on / sleep latency"],
    "We describe two cases of [lithium]-induced [tremor].": ["lithium / induces / tremor"],
    "[Warfarin] is an [anticoagulant].": ["Warfarin / is a kind of / anticoagulant"],
    "We use [dropout] to prevent [overfitting].": ["dropout / prevents / overfitting"],
    "[Pruning] improves the accuracy of [decision trees].": ["Pruning / improves / decision trees"],
    "Our [model] outperforms a number of [neural baselines].": ["model / outperforms / neural baselines"],
    "[Hidden Markov models] ([HMMs]) outperform [decision lists].": [
        "Hidden Markov models / outperforms / decision lists"
    ],
    "[Stemming] and [query expansion] improve [document retrieval].": [
        "Stemming / improves / document retrieval",
        "query expansion / improves / document retrieval",
    ],
    "We study [agglutinative languages] such as [Turkish] and [Finnish].": [
        "Turkish / is a kind of / agglutinative languages",
        "Finnish / is a kind of / agglutinative languages",
    ],
    "[Enalapril], which was given once daily for as long as six weeks, significantly lowered [blood pressure].": [
        "Enalapril / reduces / blood pressure"
    ],
}
OTHER_FIELDS = {
    "[Bumblebees] pollinate [red clover].": ["Bumblebees / pollinates / red clover"],
    "[Inflation] erodes [household savings].": ["Inflation / erodes / household savings"],
    "[Glacier retreat] leads to [slope failure].": ["Glacier retreat / leads to / slope failure"],
}
STANCES = {
    "[Stemming] does not improve [retrieval].": ["Stemming / NOT improves / retrieval"],
    "[Stemming] doesn't improve [retrieval].": ["Stemming / NOT improves / retrieval"],
    "[Stemming] cannot improve [retrieval].": ["Stemming / NOT improves / retrieval"],
    "[Aspirin] failed to prevent [stroke].": ["Aspirin / NOT prevents / stroke"],
    "There was no effect of [zinc] on [body weight].": ["zinc / NOT has an effect on / body weight"],
    "[Zinc] had no significant effect on [body weight].": ["Zinc / NOT has an effect on / body weight"],
    "[Smoking] was not associated with [migraine].": ["Smoking / NOT is associated with / migraine"],
    "No association was found between [smoking] and [migraine].": ["smoking / NOT is associated with / migraine"],
    "Neither [zinc] nor [iron] reduced [fatigue].": ["zinc / NOT reduces / fatigue", "iron / NOT reduces / fatigue"],
    "[Zinc], but not [iron], reduced [fatigue].": ["Zinc / reduces / fatigue", "iron / NOT reduces / fatigue"],
    "[Zinc] reduced [fatigue] but not [pain].": ["Zinc / reduces / fatigue", "Zinc / NOT reduces / pain"],
    "[Pruning] not only reduces [latency] but also improves [recall].": [
        "Pruning / reduces / latency",
        "Pruning / improves / recall",
    ],
    "[Statins] may prevent [dementia].": ["Statins / MAYBE prevents / dementia"],
    "We investigate whether [syntax] improves [translation].": ["syntax / MAYBE improves / translation"],
    "These data suggest that [leptin] inhibits [appetite].": ["leptin / MAYBE inhibits / appetite"],
}
NOTHING = {
    "We study [tagging], [parsing] and [translation].": [],
    "We use [conditional random fields] ([CRFs]).": [],
    "The [structure] of [dialogues] in [call centres].": [],
}
CASES = PLAIN | OTHER_FIELDS | STANCES | NOTHING


@pytest.mark.parametrize("text", CASES)
def test_sentence_states(text):
    assert stated(text) == set(CASES[text])


def test_results_are_the_same_to_the_bit_in_any_batch():
    together = read(pair(marked(*list(CASES) * 6)))
    alone = [read(pair(marked(text))) for text in CASES] * 6
    assert together.related.tolist() == [value for part in alone for value in part.related.tolist()]
    assert together.predicate == [phrase for part in alone for phrase in part.predicate]


def test_only_related_instances_have_a_predicate_or_a_stance():
    found = read(pair(marked(*CASES)))
    related = found.related >= RELATED
    assert [bool(phrase) for phrase in found.predicate] == related.tolist()
    assert not (found.reversed | found.negated | found.hedged)[~related].any()
    assert 0 <= found.related.min() < found.related.max() <= 1


def test_overlapping_and_distant_couples_state_nothing():
    tokens = tokenize(["Beam search outperforms greedy decoding. Sampling is worse."])
    start, end = np.array([(0, 11), (0, 11), (5, 11), (24, 39), (24, 49), (41, 49)]).T
    couples = Instances(Spans(tokens, np.zeros(6, int), start, end), np.zeros(5, int), np.arange(1, 6))
    found = read(couples)
    assert found.predicate == ["", "", "outperforms", "", ""]
    assert np.flatnonzero(found.related).tolist() == [2]


@pytest.mark.parametrize("texts", [[], [""], ["Only one [mention]."]])
def test_no_instances(texts):
    found = read(pair(marked(*texts)))
    assert (found.predicate, found.related.tolist(), found.negated.tolist()) == ([], [], [])
