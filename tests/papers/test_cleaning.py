import pytest

from relstore.papers.cleaning import clean, clean_abstract
from relstore.papers.fields import normalise_doi, parse_year, split_authors
from relstore.papers.language import is_english
from relstore.papers.latex import from_latex


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("<jats:title>Abstract</jats:title><jats:p>Ice <i>melts</i>.</jats:p><p>It flows.</p>", "Ice melts. It flows."),
        ("CO<inf>2</inf> &lt;b&gt;rises&lt;/b&gt; &amp;amp; falls&#x21;", "CO2 rises & falls!"),
        (r"A $k$-means on $\alpha$-helices \cite{a,b} is \textbf{fast}.", "A k-means on α-helices is fast."),
        (r"En\rightarrowDe has S_{BH} of $\mathcal{O}(n \log n)$.", "En→De has SBH of O(n log n)."),
        ("BACKGROUND: Ice melts. MATERIALS AND METHODS: We watch.RESULTS: It does.", "Ice melts. We watch. It does."),
        ("Aim(s): To see. Main outcome measures: Melting. SOME LABEL: No.", "To see. Melting. No."),
        ("Background Ice is cold. Methods We watch. Results show it.", "Ice is cold. We watch. Results show it."),
        ("Purpose – Ice melts. Design/methodology/approach – We watch.", "Ice melts. We watch."),
        ("Abstract—Ice melts.", "Ice melts."),
        ("Ice melts. © 2019 Example Ltd. All rights reserved.", "Ice melts."),
        ("Ice melts. Published by Example Inc.", "Ice melts."),
        ("Ice melts. (PsycInfo Database Record (c) 2020 APA, all rights reserved)", "Ice melts."),
        ("© 2019 Example B.V. Ice melts in spring. It flows.", "Ice melts in spring. It flows."),
        ("© 2019, The Author(s). The ice melts.", "The ice melts."),
        (r"Grains of 5 $\mu$m in\nthe film,\r\nat $\nu$ \newcommand{}Hz.", "Grains of 5 μm in the film, at ν Hz."),
        (r"At \documentclass[12pt]{minimal} \usepackage{ams} \begin{document}$$T_c$$\end{document} too.", "At Tc too."),
        ("BackgroundIce melts.MethodsWe watch.ResultsIt does.", "Ice melts. We watch. It does."),
        ("AbstractThe ice melts. Graphical Abstract: [Figure not available: see fulltext.]", "The ice melts."),
        ("Ice melts. This is an open access article under a licence.", "Ice melts."),
        ("Copyright © 2019 Sato et al. This is an open access article, free to copy. Ice melts.", "Ice melts."),
        ("Ice melts. 2019 Example Ltd. All rights reserved.", "Ice melts."),
        (r"Ice of 20~30~nm is at \url{example.org}.", "Ice of 20~30 nm is at example.org."),
        ("[No abstract available]", ""),
        ("Ef\ufb01cient  ex\xadperi\u200bments\r\n\tend\0", "Efficient experiments end"),
    ],
)
def test_what_is_not_prose_is_removed(written, plain):
    assert clean_abstract(written) == plain


@pytest.mark.parametrize(
    "text",
    [
        "We extract <subject, predicate, object> triples where p<0.05 and n>10.",
        "It cost $609 per patient, compared with $1,240 (US$5 a day).",
        "Abstract Meaning Representation is a graph. BERT: a model. Results improve.",
        "ContextNet is a network.ContextNet runs in SPSS © software on (c) 2000 samples.",
        "Published by WHO in 2010, the guideline is in wide use.",
        "Context-free grammars have (a) rules, (b) symbols and (c) a start.",
        "Copyright law protects Excel© macros at AT&T and in R&D; the set {a, b} is small.",
    ],
)
def test_prose_that_looks_like_markup_stays(text):
    assert clean_abstract(text) == clean(text) == text


def test_latex_accents_in_all_their_spellings():
    written = (
        r"""G{\'a}bor, \v{S}imon, {\c C}elik, Gar\c{c}on, H{\aa}kan, Stra\ss e, Mart\'{\i}n, Erd\H{o}s, {\L}ukasz"""
    )
    assert from_latex(written) == "Gábor, Šimon, Çelik, Garçon, Håkan, Straße, Martín, Erdős, Łukasz"


@pytest.mark.parametrize(
    "written",
    [
        "10.1234/AB(c)_1",
        "doi: 10.1234/ab(c)_1.",
        "https://dx.doi.org/10.1234%2Fab%28c%29_1",
        r"(10.1234/ab(c){\_}1)",
        "10.1234/ab(c)_1 [doi]",
    ],
)
def test_a_doi_is_the_same_however_it_is_written(written):
    assert normalise_doi(written) == "10.1234/ab(c)_1"


def test_years():
    spellings = ["2019", "2019.0", "2,019", "15.07.2019", "Jul 15, 2019", "2019/07//", "20190715", "43661", "n.d. 2019"]
    assert {parse_year(text) for text in spellings} == {2019}
    assert {parse_year(text) for text in ["", "in press", "0000", "9999", "7/8/19", "9" * 5000]} == {None}


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("Lee, K.; Wu, J.", ["Lee, K.", "Wu, J."]),
        ("M&uuml;ller, K.; Wu, J.", ["Müller, K.", "Wu, J."]),
        ("Lee K., Wu J.", ["Lee K.", "Wu J."]),
        ("Lee, K., Wu, J.-P.", ["Lee, K.", "Wu, J.-P."]),
        ("Lee, Kim and Wu, Jin", ["Lee, Kim", "Wu, Jin"]),
        ("Kim Lee, Jin Wu and Ana Paz", ["Kim Lee", "Jin Wu", "Ana Paz"]),
    ],
)
def test_authors_in_one_field(written, names):
    assert list(map(clean, split_authors(written))) == names


@pytest.mark.parametrize(
    "text",
    [
        "Nous présentons une méthode pour la traduction automatique des textes qui sont écrits dans une langue rare.",
        "Wir stellen ein Verfahren vor, das die Übersetzung von Texten mit wenigen Daten verbessert und schnell ist.",
        "En este trabajo se presenta un método para la traducción de textos con pocos datos.",
        "Мы предлагаем метод машинного перевода на основе BERT.",
        "基于BERT的低资源机器翻译方法研究",
        "Tässä työssä esitämme menetelmän, joka parantaa käännöksiä pienillä aineistoilla selvästi. " * 5,
    ],
)
def test_other_languages_are_known(text):
    assert not is_english(text)


@pytest.mark.parametrize(
    "text",
    ["Editorial", "De novo design en masse, in situ", "TNF-α, IL-1β and NF-κB", "Primary care per se: Lee et al."],
)
def test_short_titles_count_as_english(text):
    assert is_english(text)
