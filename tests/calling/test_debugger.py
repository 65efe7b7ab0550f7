"""JupyterLab's debugger, driven as JupyterLab drives it."""

import time
from itertools import count

import pytest
from jupyter_client.manager import start_new_kernel

from sweeplib.calling.guard import SECONDS

SOLUTION = "def solution(board, click):\n    board[0][0] = 'B'\n    return board"
TRACE = """from sweeplib import trace
run = trace([["E"]], (0, 0), solution)
print((run.error, run.printed, run.order))"""


def is_done(message, asked):
    idle = message["content"].get("execution_state") == "idle"
    return idle and message["parent_header"].get("msg_id") == asked


@pytest.mark.slow
def test_the_debugger_is_not_taken_for_the_learner(tmp_path):
    manager, client = start_new_kernel(cwd=str(tmp_path))
    numbers, shown = count(), []

    def debug(command, **arguments):
        request = {"type": "request", "seq": next(numbers), "command": command}
        message = client.session.msg("debug_request", request | {"arguments": arguments})
        client.control_channel.send(message)
        reply = client.control_channel.get_msg(timeout=120)["content"]
        assert reply["success"], reply
        return reply.get("body")

    def on_output(message):
        shown.append(message)
        # From Python 3.12, a breakpoint holds in a guarded run too. Stay past the guard's patience.
        if message["content"].get("event") == "stopped":
            time.sleep(SECONDS + 1)
            debug("continue", threadId=message["content"]["body"]["threadId"])

    try:
        debug("initialize", adapterID="python", linesStartAt1=True, pathFormat="path")
        debug("attach")
        source = {"path": debug("dumpCell", code=SOLUTION)["sourcePath"]}
        debug("setBreakpoints", source=source, breakpoints=[{"line": 2}])
        debug("configurationDone")
        client.execute_interactive(SOLUTION, timeout=120)
        asked = client.execute(TRACE)
        while not shown or not is_done(shown[-1], asked):
            on_output(client.get_iopub_msg(timeout=120))
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    texts = [message["content"]["text"] for message in shown if message["msg_type"] == "stream"]
    assert "".join(texts) == "(None, '', [(0, 0)])\n"
