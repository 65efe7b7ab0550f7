"""A pytest plugin that tells nbval what to compare.

Every visual has a text/plain form that says what it shows, and that form is compared exactly.
The HTML form only wraps image bytes, which differ between font renderers.
"""


def pytest_collectstart(collector):
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
