"""A small table of counts that reads well both as HTML and as plain text."""

import html
from collections.abc import Iterable, Mapping

from ..engine.errors import InputError, brief
from .pages.markup import own_output


class Table:
    """Made from one dict per row. The first row's keys are the headings."""

    def __init__(self, rows: Iterable[Mapping[str, object]]) -> None:
        given = list(rows) if isinstance(rows, Iterable) else [rows]
        try:
            self.rows = [dict(row) for row in given]
        except (TypeError, ValueError):
            raise InputError(f"A table is a list of dicts, not {brief(given)}.") from None

    def html(self) -> str:
        head, *body = self._texts()
        return (
            '<table style="margin-left:0;font-size:14px">'
            f"<thead>{_row(head, 'th')}</thead><tbody>{''.join(map(_row, body))}</tbody></table>"
        )

    def _repr_html_(self) -> str:
        return own_output(self.html())

    def __repr__(self) -> str:
        texts = self._texts()
        widths = [max(map(len, column)) for column in zip(*texts)]
        return "\n".join("  ".join(map(str.rjust, line, widths)) for line in texts)

    def _texts(self) -> list[list[str]]:
        headings = list(self.rows[0]) if self.rows else []
        body = [[_text(row.get(heading, "")) for heading in headings] for row in self.rows]
        return [list(map(str, headings)), *body]


def _row(texts: list[str], tag: str = "td") -> str:
    return f"<tr>{''.join(f'<{tag}>{html.escape(text)}</{tag}>' for text in texts)}</tr>"


def _text(value: object) -> str:
    return f"{value:,}" if type(value) is int else str(value)
