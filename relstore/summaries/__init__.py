"""The state of the art of an entity or a corpus. sql/views/8*.sql works it out, and this package lays it out."""
