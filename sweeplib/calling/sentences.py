"""Put an error of a learner's code into words: what it was, where, and what is the usual cause."""

from types import CodeType

from .solutions import Solution

# LeetCode imports these modules and names, so pasted solutions often leave them out.
_LEETCODE_NAMES = {
    "bisect": "bisect_left bisect_right insort",
    "collections": "Counter OrderedDict defaultdict deque",
    "copy": "deepcopy",
    "functools": "cache lru_cache reduce",
    "heapq": "heapify heappop heappush",
    "itertools": "chain pairwise product",
    "math": "inf",
    "re": "",
    "sys": "",
    "typing": "Deque Dict List Optional Set Tuple",
}
JUDGES_IMPORTS = {module: f"import {module}" for module in _LEETCODE_NAMES} | {
    name: f"from {module} import {name}"
    for module, names in _LEETCODE_NAMES.items()
    for name in names.split()
}


def line_name(code: CodeType, number: int, solution: Solution) -> str:
    """`line 4`, or `line 4 of count` if that function is not in the solution's own cell or file."""
    if solution.code and solution.code.co_filename == code.co_filename:
        return f"line {number}"
    return f"line {number} of {code.co_qualname.partition('.<locals>')[0]}"


def error_sentence(error: BaseException, line: str, solution: Solution) -> str:
    """What the code raised at `line`, with advice if the error has a usual cause."""
    if isinstance(error, RecursionError):
        return (
            "Python's own limit on recursion was reached. Either the recursion never ends, or "
            "it needs more calls than Python allows, which is fewer through built-ins such as "
            "any, map or @cache. A loop with a stack of your own has no such limit."
        )
    try:
        message = " ".join(str(error)[:200].split()).rstrip(".")
    except Exception:  # a learner's __str__ can raise anything
        message = ""
    subject = line[0].upper() + line[1:] if line else "The code"
    what = f"{type(error).__name__}: {message}" if message else type(error).__name__
    return f"{subject} raised {what}. {_advice(error, solution)}".strip()


def _advice(error: BaseException, solution: Solution) -> str:
    if isinstance(error, SystemExit):
        return "exit() ends a whole program. To end a function, use return."
    if isinstance(error, NameError) and error.name:
        if hasattr(solution.owner, error.name):
            return f"Inside a class, write self.{error.name}."
        if statement := JUDGES_IMPORTS.get(error.name):
            return f"LeetCode imports that for you. Here, add: {statement}"
    return ""
