"""Lets `pytest --nbval` test the notebooks in this folder."""


def pytest_collectstart(collector):
    # Each picture also says in plain text what it shows, and nbval compares
    # that. Its HTML holds image bytes, which differ between machines.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
