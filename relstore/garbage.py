"""A setting for the processes that are relstore's own. A program that imports relstore keeps its own."""

import gc


def collect_garbage_seldom() -> None:
    """Imports and batches make many small objects that all stay alive. By default they are searched again and again."""
    gc.set_threshold(100_000)
