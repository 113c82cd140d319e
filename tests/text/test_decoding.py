import io

import pytest

from relstore.errors import RelstoreError
from relstore.text.decoding import blocks, decode, lines, read_text

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ["", "Naïve", "“Gödel” – 5 €\r\n"])
def test_short_texts_are_not_guessed_at(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ENCODINGS[:4])
def test_no_block_ends_inside_a_character(encoding):
    text = "a😀基于ï " * 5
    for size in range(5, 24):
        assert "".join(blocks(io.BytesIO(text.encode(encoding)), size)) == text


def test_lines_end_only_at_line_ends():
    assert list(lines(io.BytesIO("a\r\nb\rc\u2028d\x0c\n\ne".encode()), 100)) == [
        "a\r\n",
        "b\r",
        "c\u2028d\x0c\n",
        "\n",
        "e",
    ]


def test_an_endless_line_and_a_missing_file_are_refused(tmp_path):
    with pytest.raises(RelstoreError, match="over the limit of 10 characters"):
        list(lines(io.BytesIO(b"a" * 100), 10))
    with pytest.raises(RelstoreError, match="absent: cannot be read"):
        read_text(tmp_path / "absent")
