"""Values as they travel to the browser, and the difference between two of them."""

import operator
from collections.abc import Mapping, Sequence
from itertools import takewhile

import orjson

type Json = bool | int | float | str | Sequence[Json] | Mapping[str, Json] | None
type JsonObject = dict[str, Json]

REPLACE, ADD, SPLICE, SETTINGS = "=", "+", "~", "&"
LONG_TEXT = 200  # Such as the link text of many points, of which a drag changes one.


class Integers(list[int]):
    """Whole numbers that move a little from one frame to the next."""


def dumps(value: Json) -> str:
    """JSON text. NaN becomes null."""
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY).decode()


def changes(old: Json, new: Json) -> JsonObject:
    """What socket.js needs to make `new` out of `old`.

    That is one of {"=": new}; {"+": what to add to each number, where a new one starts at 0};
    {"~": [characters kept at the start, the text between, characters kept at the end]};
    {"&": the changes to each setting of a link that differs};
    and the changes to each key or place that differs.
    """
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return {key: changes(old[key], value) for key, value in new.items() if value != old[key]}
    if isinstance(old, Integers) and isinstance(new, Integers) and _same_points(old, new):
        return {ADD: [*map(operator.sub, new, old, strict=False), *new[len(old) :]]}
    if isinstance(old, str) and isinstance(new, str) and _worth_splicing(old, new):
        if old.count(SETTINGS) == new.count(SETTINGS) > 0:
            return {SETTINGS: _changes_by_place(old.split(SETTINGS), new.split(SETTINGS))}
        return {SPLICE: _splice(old, new)}
    if isinstance(old, list) and isinstance(new, list) and _same_shape(old, new):
        return _changes_by_place(old, new)
    return {REPLACE: new}


def _changes_by_place(old: Sequence[Json], new: Sequence[Json]) -> JsonObject:
    return {
        str(place): changes(old[place], item)
        for place, item in enumerate(new)
        if item != old[place]
    }


def _same_points(old: Integers, new: Integers) -> bool:
    """Whether a mark has only moved, grown or shrunk, so that its differences are small."""
    shared = min(len(old), len(new))
    return len(old) == len(new) or old[: shared // 2] == new[: shared // 2]


def _worth_splicing(old: str, new: str) -> bool:
    # Beyond ASCII, JavaScript may count characters differently.
    return len(new) > LONG_TEXT and old.isascii() and new.isascii()


def _splice(old: str, new: str) -> tuple[int, str, int]:
    start = _shared_length(old, new)
    end = _shared_length(old[start:][::-1], new[start:][::-1])
    return start, new[start : len(new) - end], end


def _shared_length(old: str, new: str) -> int:
    """How many characters the two have in common at their start."""
    return sum(takewhile(bool, map(operator.eq, old, new, strict=False)))


def _same_shape(old: list[Json], new: list[Json]) -> bool:
    """Whether two lists are worth comparing item by item. Lists of numbers are not."""
    return len(old) == len(new) > 0 and isinstance(new[-1], dict | list)
