-- When did one method overtake another? Both trends have the same periods.
SELECT first_year, last_year, base AS papers, old.share AS hidden_markov_models, new.share AS transformers
FROM trend('hidden Markov model') old
JOIN trend('transformer') new USING (first_year, last_year, base)
ORDER BY first_year;
