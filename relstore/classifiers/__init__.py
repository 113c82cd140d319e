"""Supervised relation classifiers: learn labels from examples, and apply them to instances."""
