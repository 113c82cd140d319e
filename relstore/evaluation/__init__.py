"""Scores of runs against gold labels, and the experiments of Gábor et al. 2016."""
