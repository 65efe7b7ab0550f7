"""Undo what editors, spreadsheets and web pages do to text. Every line keeps its number."""

import re
import unicodedata

from .notes import has_words

_PLAIN = str.maketrans(
    dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n")
    | dict.fromkeys("\x1a\xad\u200b\u200c\u200d\u200e\u200f\u202a\u202c\u2060\ufeff", "")
    | dict.fromkeys("‘’‚‛′´", "'")
    | dict.fromkeys("“”„‟″«»", '"')
    | {"−": "-", "×": "x"}
)
# A spreadsheet's `sep=;`, a title such as `Ex1`, which is all symbols, and Markdown's marks.
_MARKUP = re.compile(
    r"""\A(?:"?sep=.?"?|Ex[ .]*+\d++[.:]?(?=\s++\S))[,;\t]*+$
      | \\(?=[\[\]"'*]) | \*\*(?=\[) | \*\*(?<=\]\*\*)""",
    re.MULTILINE | re.VERBOSE,
)
_FENCE = re.compile(r"(?:```+|~~~+)(?:(?:python3?|py|json|js|text|txt|csv|tsv|java|cpp)\b)?")
# `Lab #2` and a spreadsheet's `#REF!` are not comments.
_COMMENT = re.compile(r"(?:#(?<![^\s,\])]#)(?![A-Z\d])|//(?<![^\s,\])]//)).*")
_HEADING = re.compile(r"#++[ *]*+(?:example|sample|input|output|expected|expla|constr)", re.I)
_SAVED_FLOAT = re.compile(r"(?<=\b[01])(?:\.0++)?[eE]\+00\b")  # as `numpy.savetxt` writes


def clean(text: str) -> str:
    text = re.sub(r"\r\r?\n", "\n", text).translate(_PLAIN)
    text = unicodedata.normalize("NFKC", text)  # odd spaces, full-width forms and `…`
    # Fences stay, because two fenced blocks are two boards. Other backticks mean nothing.
    text = "```".join(part.replace("`", "") for part in _FENCE.split(text))
    return _COMMENT.sub(_drop_comment, _MARKUP.sub("", _SAVED_FLOAT.sub("", text)))


def _drop_comment(match: re.Match[str]) -> str:
    """`# E E` stays: it may be a row with a wrong symbol."""
    comment = match[0]
    is_comment = (has_words(comment) or "[" in comment) and not _HEADING.match(comment)
    return "" if is_comment else comment
