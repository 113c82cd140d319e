-- Which chains of facts lead from one entity to another?
SELECT length, papers, path FROM paths('conditional random field', 'named entity recognition');
