"""A pytest plugin that adds --all, and tells xdist what to group."""

import pytest


def pytest_addoption(parser):
    parser.addoption(
        "--all",
        action="store_true",
        help="also run the slow tests: the browser, mutants, subprocesses and released lessons",
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: runs only with --all")
    # Start in the order of collection. The browser's group is the longest, and it comes first.
    config.option.loadscopereorder = False


def pytest_ignore_collect(collection_path, config):
    """The browser's tests import Playwright, which only the `test` extra installs."""
    return (collection_path.name == "browser" and not config.getoption("--all")) or None


def is_slow(item):
    return item.path.parent.name == "browser" or item.get_closest_marker("slow") is not None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if not config.getoption("--all"):
        config.hook.pytest_deselected(items=list(filter(is_slow, items)))
        items[:] = [item for item in items if not is_slow(item)]
    # A notebook's cells share a kernel, and all the browser's tests share one JupyterLab.
    for item in items if config.pluginmanager.has_plugin("xdist") else ():
        group = "browser" if item.path.parent.name == "browser" else item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group(group))
