"""Errors that a user can put right. The command line prints them without a traceback."""

from importlib import import_module
from types import ModuleType


class RelstoreError(Exception):
    """A problem with the input or the set-up. The message gives the cause and what to do next."""


def require(module: str, extra: str) -> ModuleType:
    """Import an optional package, or say which extra installs it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise RelstoreError(f"This needs {error.name}, which is not installed. {how_to_install(extra)}") from error


def how_to_install(extra: str) -> str:
    command = "make word2vec" if extra == "word2vec" else f'pip install ".[{extra}]"'  # pip alone cannot get gensim
    return f"In the relstore checkout, run: {command}"
