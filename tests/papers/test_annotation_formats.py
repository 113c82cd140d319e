"""SemEval-2018 Task 7, brat and PubTator."""

import zipfile

import pytest

from relstore.papers.readers import read

TASK7 = """<?xml version="1.0" encoding="UTF-8"?>
<doc>
<text id="P1"><title>Tagging &amp; <entity id="P1.1">parsing</entity></title>
<abstract><SectionTitle/>We use <entity id="P1.2"><entity id="P1.3">CRF</entity> models</entity>for it.</abstract>
</text>
<abstract/>
<text id="P2"><title>A title alone</title></text>
</doc>
"""
BRAT_TEXT = "We heat copper.\nWe use CRFs and HMMs.\n"
BRAT_NOTES = """T1\tAction 3 7\theat
T2\tMaterial 8 14\tcopper
T3\tMethod 23 27\tCRFs
T4\tMethod 28 31;32 36\tand HMMs
E1\tAction:T1 Theme2:T2
R1\tUSAGE Arg1:T3 Arg2:E1\t
*\tSame T3 T4
A1\tNegated E1
#1\tAnnotatorNotes T1\tA note
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())


def mentions(record):
    return {entity.id: record.text[entity.start : entity.end] for entity in record.entities}


def relations(record):
    return [(relation.head, relation.tail, relation.label) for relation in record.relations]


@pytest.mark.parametrize("named", [["."], ["1.1.text.xml"], ["1.1.relations.txt", "1.1.text.xml"]])
def test_task7_finds_its_relations_file(tmp_path, named):
    write(tmp_path, {"1.1.text.xml": TASK7, "1.1.relations.txt": "USAGE(P1.1,P1.2,REVERSE)\r\n\r\n(P1.1,P1.3)\r\n"})
    first, second = read([tmp_path / name for name in named])
    assert (first.id, first.text) == ("P1", "Tagging & parsing\n\nWe use CRF modelsfor it.")
    assert mentions(first) == {"P1.1": "parsing", "P1.2": "CRF models", "P1.3": "CRF"}
    assert relations(first) == [("P1.1", "P1.3", None), ("P1.2", "P1.1", "USAGE")]
    assert (second.text, second.entities) == ("A title alone", ())


def test_task7_labels_of_any_file_name_replace_bare_pairs_and_bad_lines_are_named(tmp_path):
    keys = "1.1\nUSAGE(P1.1,P1.2,REVERSE)\nnonsense\nTOPIC(P9.1,P9.2)\n"
    write(tmp_path, {"test.text.xml": TASK7, "test.relations.txt": "(P1.1,P1.2)\n", "keys.txt": keys})
    bad_line, first, _, unknown = read([tmp_path])
    assert relations(first) == [("P1.2", "P1.1", "USAGE")]
    assert str(bad_line).startswith(f"{tmp_path}/keys.txt, line 3: this is no relation")
    assert str(unknown) == f"{tmp_path}/keys.txt, line 4: test.text.xml has no entity 'P9.1'"


@pytest.mark.parametrize("named", [".", "a.txt", "a.ann", ".all.zip"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_brat(tmp_path, named, line_end):
    files = {"a.txt": BRAT_TEXT.replace("\n", line_end), "a.ann": BRAT_NOTES, "annotation.conf": "[entities]"}
    write(tmp_path, files)
    with zipfile.ZipFile(tmp_path / ".all.zip", "w") as archive:
        for name in files:
            archive.write(tmp_path / name, name)
    (record,) = read([tmp_path / named])
    assert (record.id, record.text, record.entities[1].label) == ("a", BRAT_TEXT, "Material")
    assert mentions(record) == {"T1": "heat", "T2": "copper", "T3": "CRFs", "T4": "and HMMs"}
    assert relations(record) == [("T1", "T2", "Theme"), ("T3", "T1", "USAGE"), ("T3", "T4", "Same")]


def test_brat_notes_restore_what_its_syntax_cannot_say(tmp_path):
    notes = [
        'T3\trelstore {"id": "P.1", "label": null, "end": "x"}',
        'R1\trelstore {"label": "CPR:4"}',
        "T1\trelstore {?}",
    ]
    lines = "".join(f"#{number}\tAnnotatorNotes {note}\n" for number, note in enumerate(notes, 2))
    write(tmp_path, {"a%2Fb.txt": BRAT_TEXT, "a%2Fb.ann": BRAT_NOTES + lines})
    (record,) = read([tmp_path])
    assert (record.id, mentions(record)["P.1"], record.entities[2].label) == ("a/b", "CRFs", None)
    assert relations(record)[1:] == [("P.1", "T1", "CPR:4"), ("P.1", "T4", "Same")]


def test_brat_text_that_was_edited_is_refused(tmp_path):
    write(tmp_path, {"a.txt": BRAT_TEXT.replace("use", "employ"), "a.ann": BRAT_NOTES})
    (problem,) = read([tmp_path])
    assert str(problem).startswith(f"{tmp_path}/a.ann, line 3: a.txt has other words")


def test_pubtator_links_the_closest_mentions_of_two_concepts(tmp_path):
    lines = [
        "7|t|Aspirin in adults.  ",
        "7|a|Ulcers follow aspirin.",
        "7\t0\t7\tAspirin\tChemical\tD1",
        "7\t19\t25\tUlcers\tDisease\tD2,D3",
        "7\t33\t40\taspirin\tChemical\tD1",
        "7\tCID\tD1\tD3\tNovel",
        "7\tCID\tD1\tD9",
    ]
    write(tmp_path, {"dev.txt": "\r\n".join(lines)})
    (record,) = read([tmp_path])
    assert (record.id, record.title, record.abstract) == ("7", "Aspirin in adults.", "Ulcers follow aspirin.")
    assert mentions(record) == {"T1": "Aspirin", "T2": "Ulcers", "T3": "aspirin"}
    assert relations(record) == [("T3", "T2", "CID")]
