"""Discover the relations in a collection of scientific papers, and query them in PostgreSQL."""

from typing import TYPE_CHECKING, Any

from relstore.errors import RelstoreError

if TYPE_CHECKING:
    from relstore.api import Store

__all__ = ["RelstoreError", "Store"]


def __getattr__(name: str) -> Any:
    """Import the database driver only for those who open a store."""
    if name != "Store":
        raise AttributeError(f"module 'relstore' has no attribute {name!r}")
    from relstore.api import Store

    return Store
