import pytest

from relstore.errors import RelstoreError
from relstore.mentions.terms import Terms, read_terms

EXPECTED = [
    ("Ménière disease", "Ménière disease"),
    ("myocardial infarction", "MI"),
    ("myocardial infarction", "heart attack"),
    ("myocardial infarction", "myocardial infarction"),
]
FILES = {
    "bars.txt": "# heart\nmyocardial infarction | heart attack | MI\n\nMénière disease\n",
    "tabs.txt": "term\tsynonyms\nmyocardial infarction\theart attack; MI\nMénière disease\t\n",
    "commas.csv": 'Name,Synonyms\n"myocardial infarction",heart attack,MI\nMénière disease,,\n',
    "columns.csv": "Heart\nid,aliases,term,notes\n1,MI|heart attack,myocardial infarction,seen\n2,,Ménière disease,\n",
    "semicolons.csv": "myocardial infarction;heart attack;MI\nMénière disease;;\n",
    "obo": """format-version: 1.2

[Term]
id: X:1
name: myocardial infarction ! a comment
synonym: "heart attack" EXACT []
synonym: "MI" EXACT ABBREVIATION [X:9]
synonym: "heart disease" BROAD []

[Term]
id: X:2
name: Ménière\\Wdisease {source="X:9"}

[Term]
id: X:3
name: dropsy
is_obsolete: true

[Typedef]
id: part_of
name: part of
""",
    "turtle": """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<#all> a skos:ConceptScheme ; skos:prefLabel "Diseases" .
<#1> skos:prefLabel "myocardial infarction"@en-GB, "Herzinfarkt"@de ;
    skos:altLabel "heart attack"@en ; skos:hiddenLabel "MI" .
<#2> skos:prefLabel "Ménière disease" .
""",
    "owl": """<?xml version="1.0" encoding="UTF-8"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:skos="http://www.w3.org/2004/02/skos/core#"
    xmlns:owl="http://www.w3.org/2002/07/owl#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#"
    xmlns:obo="http://www.geneontology.org/formats/oboInOwl#">
  <owl:Class rdf:about="#1"><rdfs:label>myocardial infarction</rdfs:label>
    <obo:hasExactSynonym>heart attack</obo:hasExactSynonym><skos:altLabel>MI</skos:altLabel></owl:Class>
  <skos:Concept rdf:about="#2"><skos:prefLabel xml:lang="en">Ménière disease</skos:prefLabel></skos:Concept>
</rdf:RDF>
""",
}


@pytest.mark.parametrize("file", FILES)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r")])
def test_formats(tmp_path, file, encoding, newline):
    (tmp_path / file).write_text(FILES[file], encoding=encoding, newline=newline)
    assert read_terms(tmp_path / file) == EXPECTED


def test_a_comma_in_a_plain_list_is_part_of_the_term(tmp_path):
    (tmp_path / "terms.txt").write_text("1,2-dichloroethane\n")
    assert read_terms(tmp_path / "terms.txt") == [("1,2-dichloroethane", "1,2-dichloroethane")]


def test_an_external_entity_is_not_read(tmp_path):
    (tmp_path / "other.txt").write_text("not a term")
    doctype = f'<!DOCTYPE rdf:RDF [<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>\n<rdf:RDF'
    text = FILES["owl"].replace("<rdf:RDF", doctype).replace(">MI<", ">MI&other;<")
    (tmp_path / "terms.rdf").write_text(text, encoding="utf-8")
    assert read_terms(tmp_path / "terms.rdf") == EXPECTED


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# nothing\n", "has no terms"),
        ('{"@context": "context.json"}', "Turtle or RDF/XML"),
        ("PK\3\4\0\0", "not a list of terms"),
        (FILES["turtle"][:-5], "not valid RDF"),
        (FILES["owl"][:-5], "not valid RDF"),
    ],
)
def test_a_bad_file_is_named(tmp_path, text, cause):
    (tmp_path / "bad").write_text(text, encoding="utf-8")
    with pytest.raises(RelstoreError, match=f"bad: .*{cause}"):
        read_terms(tmp_path / "bad")


def test_a_synonym_of_two_terms_joins_neither():
    terms = Terms([("multiple sclerosis", "MS"), ("mass spectrometry", "MS"), ("mass spectrometry", "mass spec")])
    assert terms.entity("MS") == ("ms", "MS")
    assert terms.entity("ms") is None
    assert terms.entity("Mass-Specs") == ("mass spectrometry", "mass spectrometry")
    assert terms.keys == {"ms", "mass spectrometry", "multiple sclerosis"}
