<?xml version="1.0" encoding="UTF-8"?>
<xml><records>
<record>
  <contributors><authors><author>Müller, Anna</author><author>Okafor, Ben</author></authors></contributors>
  <titles><title><style face="normal">Naïve Bayes for tagging, revisited</style></title><secondary-title>Journal of Tagging</secondary-title></titles>
  <keywords><keyword>tagging</keyword><keyword>naïve Bayes</keyword></keywords><dates><year>2019</year></dates>
  <abstract>We use naïve Bayes for tagging. It beats a CRF by 5% on news &amp; blogs.</abstract>
  <electronic-resource-num>10.1234/Tag.2019.7</electronic-resource-num>
</record>
<record>
  <contributors><authors><author>Sato, Ken</author></authors></contributors>
  <titles><title><style face="normal">Grain growth in thin copper films</style></title><secondary-title>Thin Films</secondary-title></titles>
  <keywords></keywords><dates><year>2021</year></dates>
  <abstract>Annealing increases the grain size of copper films.</abstract>
  <electronic-resource-num>10.1234/films.21</electronic-resource-num>
</record>
</records></xml>
