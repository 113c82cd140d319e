"""What tables and JSON objects call a paper's fields."""

import re
from collections.abc import Sequence
from functools import lru_cache

# The names of each field, best first, in lower case without spaces or punctuation.
_NAMES = {
    "id": "id paperid recordid docid documentid key eid ut utuniquewosid utuniqueid lensid publicationid corduid pmid"
    " pubmedid medlinepmid pui embaseaccessionid accessionnumber storeid corpusid citationkey arxivid uid",
    "title": "title articletitle documenttitle papertitle primarytitle itemtitle ti t1 displayname"
    " titles studytitle dctitle titel titre titulo título",
    "abstract": "abstract abstractnote abstracttext paperabstract articleabstract ab n2 abstracts notesabstract"
    " abstractinvertedindex summary dcdescription description zusammenfassung résumé resumen resumo",
    "text": "text fulltext",
    "year": "year publicationyear pubyear py yearpublished publishedyear yearofpublication issued yr y1 publicationdate"
    " pubdate datepublished dateofpublication published publishedprint publishedonline publishtime firstpublicationdate"
    " coverdate prismcoverdate date versions earlyaccessdate ea onlinedate jahr année año ano",
    "venue": "venue journal journalname journaltitle sourcetitle publicationtitle containertitle journalbook booktitle"
    " sourcetitleanthologytitle secondarytitle pubtitle so primarylocation primarylocationsourcedisplayname hostvenue"
    " prismpublicationname publicationvenue publication conference conferencename journalref source",
    "doi": "doi di do digitalobjectidentifier prismdoi doilink doiurl articledoi externalids ids",
    "authors": "authorsparsed authors author authornames af au authorfullnames authorships authorstring creators"
    " authorshipsauthordisplayname dccreator autor autoren auteurs autores",
    "keywords": "keywords authorkeywords keyword de kw indexkeywords keywordsplus manualtags automatictags ieeeterms"
    " meshterms tags subjectterms identifierkeywords keywordsdisplayname",
}
_FIELD = {name: (field, rank) for field, names in _NAMES.items() for rank, name in enumerate(names.split())}
_NOT_A_LETTER = re.compile(r"[\W_]+")


@lru_cache(maxsize=1024)
def columns(names: Sequence[str]) -> dict[str, list[int]]:
    """For each field that `names` (a tuple) has, the places that hold it, best first."""
    plain = [_NOT_A_LETTER.sub("", name[:100]).casefold() for name in names]
    found: dict[str, list[int]] = {}
    for (field, _), place in sorted((_FIELD[name], place) for place, name in enumerate(plain) if name in _FIELD):
        found.setdefault(field, []).append(place)
    if "ut" in plain and "id" in plain:  # Web of Science's ID holds its Keywords Plus
        found["id"].remove(plain.index("id"))
        found.setdefault("keywords", []).append(plain.index("id"))
    return found
