"""How much is accepted."""

from logit_core.errors import InputError

MEGABYTE = 2**20
MOST_BYTES = 100 * MEGABYTE
MOST_UNPACKED_BYTES = 300 * MEGABYTE  # A workbook's cells take thrice the room of a text's.
MOST_LINE_CHARACTERS = 100_000
MOST_ROWS = 1_000_000
MOST_COLUMNS = 2_000
MOST_CELLS = 50_000_000
MOST_TERMS = 200


def check_size(size: int) -> None:
    """Raise InputError if a file has too many bytes."""
    if size > MOST_BYTES:
        message = "The file is over the limit of {limit} MB."
        raise InputError("too_large", message, limit=MOST_BYTES // MEGABYTE)


def check_unpacked_size(size: int) -> None:
    """Raise InputError if a workbook has too many bytes once it is unpacked."""
    if size > MOST_UNPACKED_BYTES:
        message = "Once unpacked, the workbook is over the limit of {limit} MB."
        raise InputError("too_large_unpacked", message, limit=MOST_UNPACKED_BYTES // MEGABYTE)


def check_shape(rows: int, columns: int) -> None:
    """Raise InputError if a table has too many rows, columns or cells."""
    sizes = {
        "rows": (rows, MOST_ROWS),
        "columns": (columns, MOST_COLUMNS),
        "cells": (rows * columns, MOST_CELLS),
    }
    for what, (count, limit) in sizes.items():
        if count > limit:
            message = f"The table is over the limit of {{limit:,}} {what}."
            raise InputError(f"too_many_{what}", message, limit=limit)


def check_terms(terms: int) -> None:
    """Raise InputError if a model has too many terms."""
    if terms > MOST_TERMS:
        message = "The model would have {terms} terms, over the limit of {limit}."
        raise InputError("too_many_terms", message, terms=terms, limit=MOST_TERMS)
