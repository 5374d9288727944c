"""The site under waitress, arranged so that lookups go ahead of slower work."""

import logging
import socket
import sys
from collections import deque
from functools import partial
from types import SimpleNamespace
from typing import Any

from flask import Flask
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server
from waitress.task import ThreadedTaskDispatcher

from grammar.limits import MAX_CONNECTIONS, MAX_REQUEST_BYTES

# These play a game out or work something out, which the page cache seldom spares them.
SLOW_PATHS = (
    "/ask",
    "/build",
    "/changes/",
    "/tools/deck",
    "/tools/odds",
    "/api/v1/ask",
    "/api/v1/check",
    "/api/v1/deck",
    "/api/v1/diff/",
    "/api/v1/odds",
)
_THREADS, _SLOW_AT_ONCE = 5, 2
# A thread gives up the interpreter for each row and each socket call. Beside a busy thread it
# then waits this long to go on, so Python's own 5 ms add up in a page of many queries.
_SWITCH_SECONDS = 0.0005


class _Dispatcher(ThreadedTaskDispatcher):
    """Waitress's queue of connections, which slow requests join only a few at a time."""

    def __init__(self) -> None:
        super().__init__()
        self.set_thread_count(_THREADS)
        self._slow: deque[Any] = deque()
        self._free_turns = _SLOW_AT_ONCE

    def add_task(self, task: Any) -> None:
        # A request that could not be parsed has no path.
        if getattr(task.requests[0], "path", "").startswith(SLOW_PATHS):
            self._slow.append(task)
            self._admit()
        else:
            super().add_task(task)

    def _admit(self, freed: int = 0) -> None:
        with self.lock:
            self._free_turns += freed
            if not (self._slow and self._free_turns):
                return
            self._free_turns -= 1
            connection = self._slow.popleft()
        turn: Any = SimpleNamespace(
            service=partial(self._take_turn, connection), cancel=connection.cancel
        )
        super().add_task(turn)

    def _take_turn(self, connection: Any) -> None:
        try:
            connection.service()
        finally:
            self._admit(freed=1)


def serve(app: Flask, listener: socket.socket) -> None:
    """Answer on a listening socket until Ctrl-C."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    make_server(app, listener).run()


def make_server(app: Flask, listener: socket.socket) -> BaseWSGIServer | MultiSocketServer:
    # A browser asks for several files at once, which is no cause for a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    return create_server(
        app,
        sockets=[listener],
        # The site refuses a large body itself, with a reason; this stops a huge one being read.
        max_request_body_size=16 * MAX_REQUEST_BYTES,
        connection_limit=MAX_CONNECTIONS,
        _dispatcher=_Dispatcher(),
    )
