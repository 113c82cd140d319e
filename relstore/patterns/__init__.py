"""Closed frequent runs of words within sequences."""
