-- Which papers state the same facts as the ten newest, or propose what those use or outperform?
SELECT p.paper, l.link, l.about, l.other_paper, l.title
FROM (SELECT DISTINCT paper, year FROM relations WHERE corpus = 'default' ORDER BY year DESC NULLS LAST, paper LIMIT 10) p,
     paper_links(p.paper) l;
