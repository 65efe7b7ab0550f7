"""A pytest plugin that tells nbval what to compare, and xdist which tests belong together."""

import pytest


def pytest_collectstart(collector):
    """Every visual has a text/plain form that says what it shows, and that is compared exactly.

    The HTML form wraps image bytes, which differ between font renderers.
    """
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)


def pytest_configure(config):
    """Start in the order of collection. The browser's group is the longest, and it comes first."""
    config.option.loadscopereorder = False


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """A notebook's cells share a kernel, and all the browser's tests share one JupyterLab."""
    for item in items if config.pluginmanager.has_plugin("xdist") else ():
        group = "browser" if item.path.parent.name == "browser" else item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group(group))
