-- Which relations come from sentences that speak of low-resource languages?
SELECT year, paper, head, type, tail, sentence FROM search_evidence('low-resource languages');
