"""How every layout of a summary words its figures, and marks its sentences."""

from relstore.store.queries import Row

DISAGREEMENTS = "Where papers disagree"
CHANGES_NOTE = "Shares of these papers (at most 200 a period), with 95% intervals."
TREND_NOTE = "Share of all papers, with 95% intervals. Thin years are pooled."
MEASURES = "Measures in these papers"
BENCHMARKS = "Benchmarks in these papers"
# The sections that any field has. The field's own follow them, best backed first, and denials come last.
_FIRST = (
    *("What it is", "What is used for it", "What it is used for", "What is used for what", "Comparisons"),
    *("What it is evaluated on and by", "What is evaluated on or by it", "Evaluation", "Parts and kinds"),
)


def title(summary: Row) -> str:
    return str(summary["entity"] or f"The corpus “{summary['corpus']}”")


def scope(summary: Row) -> str:
    """Which papers the summary rests on."""
    text = count(summary["papers"])
    if summary["entity"]:
        text += f" in the corpus “{summary['corpus']}”"
    if summary["first_year"] is not None:
        text += f", {years(summary)}"
    limits = [f"{word} {summary[word]}" for word in ("since", "until") if summary[word] is not None]
    if summary["venues"]:
        limits.append("in " + " or ".join(summary["venues"]))
    return text + (f" (only those {', '.join(limits)})" if limits else "")


def sections(summary: Row) -> dict[str, list[Row]]:
    """The claims by section, in the order for reading."""
    grouped: dict[str, list[Row]] = {name: [] for name in _FIRST}
    for claim in sorted(summary["claims"], key=lambda claim: claim["negated"]):
        grouped.setdefault(claim["section"], []).append(claim)
    return {name: claims for name, claims in grouped.items() if claims}


def statement(claim: Row) -> str:
    return f"{claim['head']} {claim['type']} {claim['tail']}"


def support(claim: Row) -> str:
    text = count(claim["papers"])
    return text if claim.get("first_year") is None else f"{text}, {years(claim)}"


def count(number: int, noun: str = "paper") -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def years(period: Row) -> str:
    first, last = period["first_year"], period["last_year"]
    return str(first) if first == last else f"{first}–{last}"


def percent(share: float) -> str:
    return f"{share:.1%}" if 0 < share < 0.095 else f"{share:.0%}"


def interval(period: Row) -> str:
    return f"{percent(period['low'])[:-1]}–{percent(period['high'])}"


def share(period: Row) -> str:
    base = f"{period['papers']:,} of {period['base']:,}"
    return f"{percent(period['share'])} in {years(period)} ({base}; {interval(period)})"


def ends(change: Row) -> tuple[Row, Row]:
    """The two periods that show a change: the first and the peak of a rise, or the peak and the last of a fall."""
    periods = change["periods"]
    if change["direction"] == "rising":
        return periods[0], max(periods[1:], key=lambda period: period["share"])
    return max(periods[:-1], key=lambda period: period["share"]), periods[-1]


def movement(change: Row) -> str:
    start, end = ends(change)
    return f"from {share(start)} to {share(end)}"


def merit(paper: Row, summary: Row) -> str:
    """Why a paper is a key paper."""
    text = f"backs {count(len(paper['claims']), 'claim')}"
    if firsts := paper["first_to_state"]:
        text += f"; first in the corpus to state that {statement(summary['claims'][firsts[0] - 1])}"
    return text


def pieces(quote: Row) -> list[tuple[str, str]]:
    """The sentence on one line, cut into texts, each with its role: "head", "tail" or ""."""
    sentence, done, cut = quote["sentence"], 0, []
    marks = sorted(
        (quote[f"{end}_start"], quote[f"{end}_end"], end) for end in ("head", "tail") if f"{end}_end" in quote
    )
    for start, stop, role in marks:
        cut += [(sentence[done:start], ""), (sentence[max(start, done) : stop], role)]
        done = max(stop, done)
    return [(text.replace("\n", " "), role) for text, role in [*cut, (sentence[done:], "")] if text]
