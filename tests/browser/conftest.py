import os

import pytest

from tests.harness import Server, Tab, chromium


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def new_tab(browser, server):
    """Opens tabs, and fails the test if any of them met a script error."""
    tabs = []

    def create(url=None, **options):
        tabs.append(Tab(browser, url or server.url, **{"reduced_motion": "reduce", **options}))
        return tabs[-1]

    yield create
    for tab in tabs:
        tab.context.close()
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture
def tab(new_tab):
    return new_tab()


@pytest.fixture
def require():
    """Skip for want of a tool on a developer's machine; never in CI."""

    def check(found, name):
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")

    return check
