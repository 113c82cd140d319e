<?xml version="1.0" encoding="UTF-8"?>
<pmc-articleset>
<article xmlns:xlink="http://www.w3.org/1999/xlink">
  <front>
    <journal-meta><journal-title-group><journal-title>Journal of Tagging</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.1234/Tag.2019.7</article-id>
      <title-group><article-title>Na&iuml;ve Bayes for tagging, revisited</article-title></title-group>
      <contrib-group><contrib contrib-type="author"><name><surname>Müller</surname><given-names>Anna</given-names></name></contrib><contrib contrib-type="author"><name><surname>Okafor</surname><given-names>Ben</given-names></name></contrib></contrib-group>
      <pub-date pub-type="epub"><year>2019</year></pub-date>
      <abstract abstract-type="teaser"><p>A teaser.</p></abstract>
      <abstract><sec><title>Results</title><p>We use naïve Bayes for tagging. It beats a CRF by 5% on news &amp; blogs.</p></sec></abstract>
      <kwd-group><kwd>tagging</kwd><kwd>naïve Bayes</kwd></kwd-group>
    </article-meta>
  </front>
  <body>
    <sec><title>1. Introduction</title><p>The task is old [<xref ref-type="bibr">1</xref>].<fig><caption><p>A caption.</p></caption></fig></p>
      <sec><title>Aims</title><p>We take it up again.</p></sec></sec>
    <sec><title>2. Methods</title><p>We count things.</p></sec>
    <sec><title>Competing interests</title><p>There are none.</p></sec>
  </body>
  <back><ref-list><ref><mixed-citation><article-title>A cited paper</article-title></mixed-citation></ref></ref-list></back>
</article>
<article xmlns:xlink="http://www.w3.org/1999/xlink">
  <front>
    <journal-meta><journal-title-group><journal-title>Thin Films</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.1234/films.21</article-id>
      <title-group><article-title>Grain growth in thin copper films</article-title></title-group>
      <contrib-group><contrib contrib-type="author"><name><surname>Sato</surname><given-names>Ken</given-names></name></contrib></contrib-group>
      <pub-date pub-type="epub"><year>2021</year></pub-date>
      <abstract abstract-type="teaser"><p>A teaser.</p></abstract>
      <abstract><sec><title>Results</title><p>Annealing increases the grain size of copper films.</p></sec></abstract>
      <kwd-group></kwd-group>
    </article-meta>
  </front>
  <body>
    <sec><title>1. Introduction</title><p>The task is old [<xref ref-type="bibr">1</xref>].<fig><caption><p>A caption.</p></caption></fig></p>
      <sec><title>Aims</title><p>We take it up again.</p></sec></sec>
    <sec><title>2. Methods</title><p>We count things.</p></sec>
    <sec><title>Competing interests</title><p>There are none.</p></sec>
  </body>
  <back><ref-list><ref><mixed-citation><article-title>A cited paper</article-title></mixed-citation></ref></ref-list></back>
</article>
</pmc-articleset>
