"""The state of the art of an entity or a corpus. SQL works it out, in sql/views/8*.sql, and this package lays it out."""
