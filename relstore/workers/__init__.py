"""Queued work. A job is an action on a corpus, and its steps reach the workers through procrastinate."""
