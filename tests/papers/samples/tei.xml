<?xml version="1.0" encoding="UTF-8"?>
<teiCorpus>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title level="a" type="main">Naïve Bayes for tagging, revisited</title></titleStmt>
      <publicationStmt><date type="published" when="2019-03-04"/></publicationStmt>
      <sourceDesc><biblStruct>
        <analytic><author><persName><forename>Anna</forename><surname>Müller</surname></persName></author><author><persName><forename>Ben</forename><surname>Okafor</surname></persName></author></analytic>
        <monogr><title level="j">Journal of Tagging</title></monogr><idno type="DOI">10.1234/Tag.2019.7</idno>
      </biblStruct></sourceDesc>
    </fileDesc>
    <profileDesc>
      <textClass><keywords><term>tagging</term><term>naïve Bayes</term></keywords></textClass>
      <abstract><div><p><s>We use naïve Bayes for tagging.</s><s>It beats a CRF by 5% on news &amp; blogs.</s></p></div></abstract>
    </profileDesc>
  </teiHeader>
  <text>
    <body>
      <div><head n="1">Introduction</head><p>The task is old <ref type="bibr">[1]</ref>.</p></div>
      <div><head n="1.1">Aims</head><p>We take it up again.</p></div>
      <div><head n="2">Methods</head><p>We count things.</p><formula>x = y</formula></div>
      <figure><figDesc>A caption.</figDesc></figure>
    </body>
    <back><listBibl><biblStruct><analytic><title>A cited paper</title></analytic></biblStruct></listBibl></back>
  </text>
</TEI>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title level="a" type="main">Grain growth in thin copper films</title></titleStmt>
      <publicationStmt><date type="published" when="2021-03-04"/></publicationStmt>
      <sourceDesc><biblStruct>
        <analytic><author><persName><forename>Ken</forename><surname>Sato</surname></persName></author></analytic>
        <monogr><title level="j">Thin Films</title></monogr><idno type="DOI">10.1234/films.21</idno>
      </biblStruct></sourceDesc>
    </fileDesc>
    <profileDesc>
      <textClass><keywords></keywords></textClass>
      <abstract><div><p><s>Annealing increases the grain size of copper films.</s></p></div></abstract>
    </profileDesc>
  </teiHeader>
  <text>
    <body>
      <div><head n="1">Introduction</head><p>The task is old <ref type="bibr">[1]</ref>.</p></div>
      <div><head n="1.1">Aims</head><p>We take it up again.</p></div>
      <div><head n="2">Methods</head><p>We count things.</p><formula>x = y</formula></div>
      <figure><figDesc>A caption.</figDesc></figure>
    </body>
    <back><listBibl><biblStruct><analytic><title>A cited paper</title></analytic></biblStruct></listBibl></back>
  </text>
</TEI>
</teiCorpus>
