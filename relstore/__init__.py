"""Discover the relations in a collection of scientific papers, and query them in PostgreSQL."""
