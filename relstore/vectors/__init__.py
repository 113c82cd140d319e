"""Representations: each turns instances into the rows of a matrix."""
