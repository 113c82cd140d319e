"""Relation types: named, lasting and curated, and the relations that they hold."""
