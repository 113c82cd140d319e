-- What has been set against the transformer, and who won?
SELECT * FROM comparisons('transformer');
