<?xml version="1.0" encoding="UTF-8"?>
<collection id="X19">
<volume id="2019">
  <meta><booktitle>Journal of Tagging</booktitle><year>2019</year></meta>
  <!-- <paper id="0"><title>Withdrawn</title></paper> -->
  <paper id="1">
    <title>Naïve <fixed-case>B</fixed-case>ayes for tagging, revisited</title>
    <author><first>Anna</first><last>Müller</last></author><author><first>Ben</first><last>Okafor</last></author>
    <abstract>We use naïve Bayes for tagging. It beats a CRF by <tex-math>5\%</tex-math> on news &amp; blogs.</abstract>
    <url>2019.example-1.1</url><doi>10.1234/Tag.2019.7</doi>
  </paper>
</volume>
<volume id="2021">
  <meta><booktitle>Thin Films</booktitle><year>2021</year></meta>
  <!-- <paper id="0"><title>Withdrawn</title></paper> -->
  <paper id="1">
    <title>Grain growth in thin copper films</title>
    <author><first>Ken</first><last>Sato</last></author>
    <abstract>Annealing increases the grain size of copper films.</abstract>
    <url>2021.example-1.1</url><doi>10.1234/films.21</doi>
  </paper>
</volume>
</collection>
