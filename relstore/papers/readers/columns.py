"""What tables and JSON objects call a paper's fields."""

import re
from functools import lru_cache

from relstore.papers.cleaning import letters

# The names of each field, best first, in lower case without spaces or punctuation.
_NAMES = {
    "id": "id paperid recordid docid key eid ut utuniquewosid utuniqueid lensid publicationid corduid pui pmid pubmedid"
    " medlinepmid embaseaccessionid accessionnumber storeid centralid corpusid citationkey arxivid an",
    "title": "title articletitle documenttitle papertitle primarytitle titleprimary itemtitle ti t1 displayname titles"
    " dctitle titel titre titulo título titolo",
    "abstract": "abstract abstractnote abstracttext paperabstract ab n2 abstracts abstractinvertedindex dcdescription"
    " indexedabstract briefsummary zusammenfassung résumé resumen resumo",
    "text": "text",
    "year": "year publicationyear pubyear py yearpublished publishedyear yearofpublication issued yr y1 publicationdate"
    " pubdate datepublished dateofpublication published publishedprint publishedonline publishtime firstpublicationdate"
    " coverdate prismcoverdate date versions earlyaccessdate ea onlinedate jahr année año ano",
    "venue": "venue journal journalname journaltitle sourcetitle publicationtitle containertitle journalbook booktitle"
    " sourcetitleanthologytitle secondarytitle pubtitle periodicalfull so primarylocation hostvenue publicationvenue"
    " primarylocationsourcedisplayname prismpublicationname publication conference conferencename journalref",
    "doi": "doi di do itemdoi digitalobjectidentifier prismdoi doilink doiurl articledoi externalids ids identifiers",
    "authors": "authorsparsed authors author authornames af au authorfullnames authorsprimary authorships authorstring"
    " contributors creators authorshipsauthordisplayname dccreator autor autoren auteurs autores",
    "keywords": "keywords authorkeywords keyword de kw indexkeywords keywordsplus manualtags automatictags ieeeterms"
    " meshterms tags subjectterms subjects identifierkeywords keywordsdisplayname",
}
_FIELD = {name: (field, rank) for field, names in _NAMES.items() for rank, name in enumerate(names.split())}
# Looser names, which count only where a field has none of the above.
_LOOSE = {
    "title": re.compile(
        r"(?!source|journal|book|short|series|job|co[nl]|sub|sec)\w{0,12}title|title(?:en\w*|text|of\w{1,15})"
    ),
    "abstract": re.compile(r"(?!has|is|no)\w{0,12}abstract|abstract(?:en\w*|clean\w*|summary|of\w{1,15})"),
    "venue": re.compile("source"),
}
TEXT_FIELDS = frozenset(["title", "abstract", "text"])


@lru_cache(maxsize=1024)
def columns(names: tuple[str, ...]) -> dict[str, list[int]]:
    """For each field that `names` has, the places that hold it, best first."""
    plain = list(map(_plain, names))
    found: dict[str, list[int]] = {}
    for (field, _), place in sorted((_FIELD[name], place) for place, name in enumerate(plain) if name in _FIELD):
        found.setdefault(field, []).append(place)
    for field, pattern in _LOOSE.items():
        if field not in found and (places := [place for place, name in enumerate(plain) if pattern.fullmatch(name)]):
            found[field] = places
    if "title" in found and "abstract" not in found and (loose := {"summary", "description"}.intersection(plain)):
        found["abstract"] = sorted(map(plain.index, loose))
    if "ut" in plain and "id" in plain:  # Web of Science's ID holds its Keywords Plus
        found["id"].remove(plain.index("id"))
        found.setdefault("keywords", []).append(plain.index("id"))
    return found


def _plain(name: str) -> str:
    """A tag of two letters must be written as it is: "a,b" is not AB."""
    plain = letters(name[:100])
    return plain if len(plain) > 2 else name.strip(" \ufeff_#").casefold()
