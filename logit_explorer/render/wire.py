"""Values as they travel to the browser, and the difference between two of them."""

import operator
from collections.abc import Mapping, Sequence

import orjson

Json = bool | int | float | str | Sequence["Json"] | Mapping[str, "Json"] | None
JsonObject = dict[str, Json]

REPLACE, ADD = "=", "+"


class Integers(list[int]):
    """Whole numbers that move a little from one frame to the next."""


def dumps(value: Json) -> str:
    """JSON text. NaN becomes null."""
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY).decode()


def changes(old: Json, new: Json) -> JsonObject:
    """What socket.js needs to make `new` out of `old`.

    That is {"=": new}, or {"+": what to add to each number}, or the changes to each
    key or place that differs.
    """
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return {key: changes(old[key], value) for key, value in new.items() if value != old[key]}
    if isinstance(old, Integers) and isinstance(new, Integers) and len(old) == len(new):
        return {ADD: list(map(operator.sub, new, old))}
    if isinstance(old, list) and isinstance(new, list) and _same_shape(old, new):
        return {
            str(place): changes(old[place], item)
            for place, item in enumerate(new)
            if item != old[place]
        }
    return {REPLACE: new}


def _same_shape(old: list[Json], new: list[Json]) -> bool:
    """Whether two lists are worth comparing item by item. Lists of numbers are not."""
    return len(old) == len(new) > 0 and isinstance(new[0], dict | list)
