"""Which earlier type each new one continues."""

from collections import Counter
from collections.abc import Mapping


def match(names: list[str], earlier: Mapping[int, str], shared: Mapping[tuple[int, int], int]) -> dict[int, int]:
    """For the places of new types, the ids of the earlier types that they continue.

    `shared[place, id]` counts the relations that the two have in common, in the same direction. Types match where
    that is most of the relations of each, or else by name.
    """
    new_size, old_size = Counter[int](), Counter[int]()
    for (place, type_id), count in shared.items():
        new_size[place] += count
        old_size[type_id] += count
    matched = {new: old for (new, old), count in shared.items() if 2 * count > max(new_size[new], old_size[old])}
    by_name = {name: type_id for type_id, name in earlier.items() if type_id not in matched.values()}
    return {place: by_name[name] for place, name in enumerate(names) if name in by_name} | matched
