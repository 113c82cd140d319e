"""PDFs that the tests typeset themselves."""

import pytest

from relstore.papers.readers import read

ABSTRACT = ["We study how thin copper films change when", "they are heated. Larger grains lower the resis-", "tance."]
LEFT = ["Copper films carry the current in most chips,", "and their grains scatter it. A good model of self-"]
RIGHT = ["heating must therefore know the size of every", "grain. Here we measure that size during an-", "nealing."]


def pdf(pages, trailer=""):
    """Each page is a list of (x, y, size, bold, text)."""
    fonts = "".join(
        f"/F{n} <</Type /Font /Subtype /Type1 /BaseFont /{name}>>"
        for n, name in enumerate(["Times-Roman", "Times-Bold"])
    )
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type /Catalog /Pages 2 0 R>>", f"<</Type /Pages /Kids [{kids}] /Count {len(pages)}>>"]
    for page in pages:
        text = "\n".join(f"BT /F{bold:d} {size} Tf {x} {y} Td ({words}) Tj ET" for x, y, size, bold, words in page)
        frame = f"/Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Resources <</Font <<{fonts}>> >>"
        objects += [
            f"<<{frame} /Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(text)}>>\nstream\n{text}\nendstream",
        ]
    data, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(data):010} 00000 n \n"
        data += f"{number} 0 obj\n{content}\nendobj\n"
    return f"{data}{table}trailer\n<</Size {len(objects) + 1} /Root 1 0 R {trailer}>>\nstartxref\n{len(data)}\n%%EOF\n"


def column(x, y, lines, size=10):
    """A line that starts with # is a heading."""
    return [(x, y - 12 * n, size, line[0] == "#", line.lstrip("#")) for n, line in enumerate(lines)]


def paper(abstract, numbers=("1 ", "2 ")):
    first = [
        (60, 770, 8, False, "Thin Films 12, 2021. doi:10.1234/films.21"),
        *[(150, 720, 16, True, "Grain growth in thin copper"), (200, 700, 16, True, "films during annealing")],
        (260, 675, 11, False, "Ken Sato"),
        *column(200, 640, abstract),
        *column(60, 500, [f"#{numbers[0]}Introduction", *LEFT]),
        *column(320, 500, RIGHT),
        (60, 90, 8, False, "This footnote is no part of the running text."),
        (300, 40, 10, False, "1"),
    ]
    methods = [f"#{numbers[1]}Our furnace", "We heat each film for an hour in a vacuum."]
    second = column(60, 700, [*methods, "#References", "Lee, K. A cited paper on copper. 1999."])
    # Drawn row by row across both columns, so that the order in the file is not the reading order.
    return pdf([sorted(first, key=lambda line: -line[1]), second])


def read_pdf(tmp_path, content, **options):
    (tmp_path / "films.pdf").write_text(content)
    (result,) = read([tmp_path / "films.pdf"], **options)
    return result


@pytest.mark.parametrize("numbers", [("1 ", "2 "), ("I. ", "II. "), ("", "")])
@pytest.mark.parametrize("abstract", [["#Abstract", *ABSTRACT], [f"Abstract: {ABSTRACT[0]}", *ABSTRACT[1:]]])
def test_columns_come_in_reading_order_and_broken_words_are_joined(tmp_path, abstract, numbers):
    content = paper([*abstract, "Keywords: copper, grain growth"], numbers)
    record = read_pdf(tmp_path, content)
    assert record.text.split("\n\n") == [
        "Grain growth in thin copper films during annealing",
        "We study how thin copper films change when they are heated. Larger grains lower the resistance.",
        "Copper films carry the current in most chips, and their grains scatter it. A good model of self-heating"
        " must therefore know the size of every grain. Here we measure that size during annealing.",
    ]
    assert (record.id, record.year, record.doi) == ("films", 2021, "10.1234/films.21")
    assert record.keywords == ("copper", "grain growth")
    whole = read_pdf(tmp_path, content, full_text=True)
    assert whole.text == f"{record.text}\n\nWe heat each film for an hour in a vacuum."


def test_an_abstract_with_no_heading_is_found(tmp_path):
    record = read_pdf(tmp_path, paper(ABSTRACT[:2] + ["tance of the films that we grew and measured."] * 4))
    assert record.abstract.startswith("We study how") and record.abstract.endswith("grew and measured.")


def test_headings_inside_an_abstract_do_not_end_it(tmp_path):
    page = [(60, 720, 18, True, "Abstract Art"), (60, 690, 11, False, "Ken Sato and Ben Okafor")]
    parts = {"Abstract": [], "Background": ABSTRACT, "Methods and findings": ["We look."], "Introduction": LEFT + RIGHT}
    for n, (heading, lines) in enumerate(parts.items()):
        page += [(60, 650 - 60 * n, 12, True, heading), *column(60, 635 - 60 * n, lines)]
    record = read_pdf(tmp_path, pdf([page]))
    assert record.title == "Abstract Art"
    assert record.abstract.startswith("We study how") and record.abstract.endswith("lower the resistance. We look.")
    assert record.text.endswith("during annealing.")


def test_scanned_encrypted_and_damaged_files_each_get_their_own_message(tmp_path):
    key = "<" + "ab" * 32 + ">"
    encryption = f"/ID [{key} {key}] /Encrypt <</Filter /Standard /V 1 /R 2 /P -1 /O {key} /U {key}>>"
    assert "OCR" in read_pdf(tmp_path, pdf([[], []])).cause
    assert "encrypted" in read_pdf(tmp_path, pdf([column(60, 700, ABSTRACT)], encryption)).cause
    assert "damaged" in read_pdf(tmp_path, paper(ABSTRACT)[:200]).cause


TITLE = "Grain growth in thin copper films"
SUMMARY = "We study how thin copper films change when they are heated. Larger grains lower the resistance."
BODY = column(60, 480, ["#1 Introduction", *LEFT, *RIGHT, *LEFT, *RIGHT])


def test_a_journals_banner_and_its_box_beside_the_abstract(tmp_path):
    page = [
        (200, 770, 7, False, "Thin Films 12 \\(2021\\) 100"),
        (200, 745, 14, False, "Surface and Coatings Letters"),
        (200, 725, 8, False, "journal homepage: www.example.org"),
        (60, 690, 13, False, TITLE),
        *column(60, 630, ["a r t i c l e i n f o", "Available online 9 May 2020", "Keywords:", "Copper", "Grains"], 8),
        *column(230, 630, ["a b s t r a c t", *ABSTRACT], 8),
        *column(60, 80, ["Copyright 2020. doi:10.1234/films.", "2020.12"], 7),
    ]
    record = read_pdf(tmp_path, pdf([page + BODY]))
    assert (record.title, record.abstract, record.keywords) == (TITLE, SUMMARY, ("Copper", "Grains"))
    assert (record.year, record.doi) == (2021, "10.1234/films.2020.12")


def test_a_label_above_the_title_a_postcode_and_a_licence_are_passed_over(tmp_path):
    licence = ["This is an open access article that anyone may copy, share and adapt in any"] * 3
    page = [(60, 720, 18, False, "Research Article"), (60, 698, 18, True, TITLE), (60, 670, 12, True, "Ken Li Sato")]
    page += [(60, 650, 9, False, "Example University, Sydney 2006"), *column(60, 630, licence, 9)]
    page += column(60, 570, ABSTRACT * 2, 9)
    record = read_pdf(tmp_path, pdf([page + BODY], "/Info <</Author (Administrator)>>"))
    assert (record.title, record.abstract, record.year, record.authors) == (TITLE, f"{SUMMARY} {SUMMARY}", None, ())


def test_a_title_page_and_a_table_of_contents(tmp_path):
    pages = [
        [(60, 600, 17, True, TITLE), (60, 560, 12, False, "May 2021")],
        [(60, 770, 10, False, "Sato on copper grains"), *column(60, 700, ["#Abstract", *ABSTRACT])],
        column(60, 700, ["#1 Introduction 3", "#2 Our furnace 4"]),
        BODY,
    ]
    record = read_pdf(tmp_path, pdf(pages))
    assert (record.title, record.abstract, record.year) == (TITLE, SUMMARY, 2021)
    assert record.text.endswith("during annealing.")


def test_a_preprints_line_numbers_and_stamp(tmp_path):
    lines = [(60, 720, 14, True, TITLE), *column(60, 680, ["#Abstract", *ABSTRACT]), *BODY]
    numbers = [(30, line[1], 10, False, str(n)) for n, line in enumerate(lines, 1)]
    stamp = (0, 0, 20, False, ") Tj 0 1 -1 0 20 200 Tm (arXiv:1501.00001v1 [cs.CL] 9 Jan 2015")
    record = read_pdf(tmp_path, pdf([[*lines, *numbers, stamp]], "/Info <</CreationDate (D:20181001)>>"))
    assert (record.title, record.abstract, record.year) == (TITLE, SUMMARY, 2015)
    assert not any(map(str.isdigit, record.text))
