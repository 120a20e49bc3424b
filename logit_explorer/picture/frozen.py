"""What keeps a picture from changing once it is made."""

import numpy as np


class Frozen:
    """A base for frozen dataclasses: lists become tuples, and arrays read-only copies."""

    def __post_init__(self) -> None:
        fields = vars(self)
        for name, value in fields.items():
            if type(value) in _CHANGEABLE:
                fields[name] = _freeze(value)


_CHANGEABLE = (list, np.ndarray)


def _freeze(value: object) -> object:
    if isinstance(value, np.ndarray):
        copy = value.copy()  # A view would still change with its maker's array.
        copy.setflags(write=False)
        return copy
    if isinstance(value, list):
        return tuple([_freeze(item) if type(item) in _CHANGEABLE else item for item in value])
    return value
