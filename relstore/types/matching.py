"""Which earlier type each new one continues."""

from collections import Counter
from collections.abc import Mapping


def match(names: list[str], earlier: Mapping[int, str], shared: Mapping[tuple[int, int], int]) -> dict[int, int]:
    """For the places of new types, the ids of the earlier types that they continue.

    `shared[place, id]` counts the relations that the two have in common, in the same direction. Types match by name,
    or else where they share most of the relations of the smaller one.
    """
    by_name = {name: type_id for type_id, name in earlier.items()}
    matched = {place: by_name[name] for place, name in enumerate(names) if name in by_name}
    new_size, old_size = Counter[int](), Counter[int]()
    for (place, type_id), count in shared.items():
        new_size[place] += count
        old_size[type_id] += count
    for (place, type_id), count in sorted(shared.items(), key=lambda item: (-item[1], item[0])):
        free = place not in matched and type_id not in matched.values()
        if free and 2 * count > min(new_size[place], old_size[type_id]):
            matched[place] = type_id
    return matched
