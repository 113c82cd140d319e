<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE PubmedArticleSet SYSTEM "pubmed.dtd">
<PubmedArticleSet>
<PubmedArticle>
  <MedlineCitation><PMID>2019</PMID><DateRevised><Year>2024</Year></DateRevised>
    <Article>
      <Journal><JournalIssue><PubDate><Year>2019</Year></PubDate></JournalIssue><Title>Journal of Tagging</Title></Journal>
      <ArticleTitle>Naïve <i>Bayes</i> for tagging, revisited</ArticleTitle>
      <Abstract><AbstractText Label="METHODS">We use naïve Bayes for tagging.</AbstractText><AbstractText Label="RESULTS">It beats a CRF by 5% on news &amp; blogs.</AbstractText><CopyrightInformation>Example Press</CopyrightInformation></Abstract>
      <AuthorList><Author><LastName>Müller</LastName><ForeName>Anna</ForeName></Author><Author><LastName>Okafor</LastName><ForeName>Ben</ForeName></Author></AuthorList>
    </Article>
    <KeywordList><Keyword>tagging</Keyword><Keyword>naïve Bayes</Keyword></KeywordList>
  </MedlineCitation>
  <PubmedData>
    <ArticleIdList><ArticleId IdType="doi">10.1234/Tag.2019.7</ArticleId></ArticleIdList>
    <ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.1234/cited</ArticleId></ArticleIdList></Reference></ReferenceList>
  </PubmedData>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation><PMID>2021</PMID><DateRevised><Year>2024</Year></DateRevised>
    <Article>
      <Journal><JournalIssue><PubDate><MedlineDate>2021 Mar-Apr</MedlineDate></PubDate></JournalIssue><Title>Thin Films</Title></Journal>
      <ArticleTitle>Grain growth in thin copper films</ArticleTitle>
      <Abstract><AbstractText Label="METHODS">Annealing increases the grain size of copper films.</AbstractText><CopyrightInformation>Example Press</CopyrightInformation></Abstract>
      <AuthorList><Author><LastName>Sato</LastName><ForeName>Ken</ForeName></Author></AuthorList>
    </Article>
    <KeywordList></KeywordList>
  </MedlineCitation>
  <PubmedData>
    <ArticleIdList><ArticleId IdType="doi">10.1234/films.21</ArticleId></ArticleIdList>
    <ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.1234/cited</ArticleId></ArticleIdList></Reference></ReferenceList>
  </PubmedData>
</PubmedArticle>
</PubmedArticleSet>
