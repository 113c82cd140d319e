"""The limits on input, well above what real collections hold. docs/formats.md states them."""

from relstore.errors import RelstoreError

MAX_TEXT = 2_000_000  # characters of one paper
MAX_TITLE = 3_000
MAX_ID = 300  # ids of papers and mentions, labels and DOIs; four bytes a character still fit a PostgreSQL index
MAX_NAME = 500  # a longer venue, author or keyword is cut
MAX_NAMES = 10_000  # authors, or keywords, that are kept for one paper
MAX_ANNOTATIONS = 100_000  # entities, or relations, of one paper
FIRST_YEAR, LAST_YEAR = 1450, 2100

MAX_RECORD = 16_000_000  # characters of one record as its file writes it, with markup and references
MAX_FILE = 10**9  # bytes of a file that is read whole: a JSON document, a workbook, a PDF
MAX_DEPTH = 250  # nesting that is always read; libxml2 stops at 256 levels
MAX_PAGES = 2_000

MAX_ARCHIVE_DEPTH = 3
MAX_EXPANSION = 200  # times the size of the outermost archive
FREE_EXPANSION = 64 * 10**6  # bytes that an archive of any size may expand to


def record_too_long(line: int) -> RelstoreError:
    return RelstoreError(
        f"the record at line {line} is over the limit of {MAX_RECORD:,} characters. The rest of the file was not read"
    )
