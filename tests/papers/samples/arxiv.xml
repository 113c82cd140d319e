<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom">
<title>A query</title>
<entry>
  <id>http://arxiv.org/abs/1903.00001v2</id><published>2019-03-04T10:00:00Z</published>
  <title>Naïve Bayes for tagging, revisited</title>
  <summary>We use naïve Bayes for tagging. It beats a CRF by 5% on news &amp; blogs.</summary>
  <author><name>Müller, Anna</name></author><author><name>Okafor, Ben</name></author>
  <arxiv:doi>10.1234/Tag.2019.7</arxiv:doi><arxiv:journal_ref>Journal of Tagging</arxiv:journal_ref>
</entry>
<entry>
  <id>http://arxiv.org/abs/2103.00001v2</id><published>2021-03-04T10:00:00Z</published>
  <title>Grain growth in thin copper films</title>
  <summary>Annealing increases the grain size of copper films.</summary>
  <author><name>Sato, Ken</name></author>
  <arxiv:doi>10.1234/films.21</arxiv:doi><arxiv:journal_ref>Thin Films</arxiv:journal_ref>
</entry>
</feed>
