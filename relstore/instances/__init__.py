"""Instances: pairs of mentions in a sentence, the words between them, and whether they state a relation."""
