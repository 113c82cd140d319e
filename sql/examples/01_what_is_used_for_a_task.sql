-- Which methods and resources are used for machine translation, and who says so?
SELECT other AS means, papers, first_year, paper, sentence
FROM state_of_the_art('machine translation', most => 20)
WHERE section = 'What is used for it';
