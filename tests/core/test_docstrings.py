"""Every public name is documented, and every example in the core runs."""

import dataclasses
import doctest
import importlib
import inspect
import pkgutil
import re

import pytest

import logit_core
import logit_core.tables
from logit_core.functions import log_loss, shift_odds
from logit_core.notation import read_logit, read_number
from logit_core.tables.cases import Cases
from logit_core.tables.diagnostics import binned_residuals, influence, variance_inflation
from logit_core.tables.rivals import compare
from logit_core.tables.terms import Term
from logit_core.tables.validation import assess
from logit_explorer import notebook

EXPORTED = [
    getattr(package, name)
    for package in (logit_core, logit_core.tables)
    for name in package.__all__
]
# A report's design is made of terms.
CLASSES = [*filter(inspect.isclass, EXPORTED), Term]
MEMBERS = [
    member for cls in CLASSES for name, member in vars(cls).items() if not name.startswith("_")
]
FUNCTIONS = list(filter(inspect.isfunction, EXPORTED + MEMBERS))
# These refuse nothing, since a report is already known to be sound.
OF_REPORTS = [assess, binned_residuals, influence, variance_inflation]
FUNCTIONS += [log_loss, shift_odds, read_number, read_logit, Cases.predict, compare, *OF_REPORTS]
FUNCTIONS += [notebook.figure, notebook.show]
PROPERTIES = [member.fget for member in MEMBERS if isinstance(member, property)]


def examples():
    for found in pkgutil.walk_packages(logit_core.__path__, "logit_core."):
        module = importlib.import_module(found.name)
        yield from (test for test in doctest.DocTestFinder().find(module) if test.examples)


def name_of(thing):
    return thing.__qualname__


def section(thing, heading):
    """The indented lines below a heading of the thing's own docstring."""
    docstring = inspect.cleandoc(thing.__doc__ or "")
    found = re.search(rf"^{heading}:\n((?: .*\n?|\n)+)", docstring, re.MULTILINE)
    return found[1] if found else ""


def entries(thing, heading):
    return re.findall(r"^    (\w+): ", section(thing, heading), re.MULTILINE)


def parameters(function):
    return [name for name in inspect.signature(function).parameters if name != "self"]


@pytest.mark.parametrize("example", list(examples()), ids=lambda example: example.name)
def test_the_example_runs(example):
    assert doctest.DocTestRunner(verbose=False).run(example).failed == 0


@pytest.mark.parametrize("thing", CLASSES + FUNCTIONS + PROPERTIES, ids=name_of)
def test_a_public_name_has_an_example(thing):
    assert ">>>" in section(thing, "Example")


@pytest.mark.parametrize("function", FUNCTIONS, ids=name_of)
def test_a_public_function_gives_its_parameters_result_and_errors(function):
    assert entries(function, "Args") == parameters(function)
    assert section(function, "Returns")
    assert entries(function, "Raises") or not parameters(function) or function in OF_REPORTS


@pytest.mark.parametrize("cls", CLASSES, ids=name_of)
def test_a_public_class_gives_its_fields_or_parameters(cls):
    if dataclasses.is_dataclass(cls):
        assert entries(cls, "Attributes") == [field.name for field in dataclasses.fields(cls)]
    else:
        assert entries(cls, "Args") == parameters(cls.__init__)
