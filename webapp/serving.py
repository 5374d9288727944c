"""The site under waitress, arranged so that a lookup never queues behind slower work."""

import logging
import socket
import sys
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
_QUICK_THREADS, _SLOW_THREADS = 3, 2
# A thread gives up the interpreter for each row and each socket call. Beside a busy thread it
# then waits this long to go on, and Python's own 5 ms would add up to seconds for one page.
_SWITCH_SECONDS = 0.0005


class _Lanes(ThreadedTaskDispatcher):
    """Waitress's queue of requests, with a second one that has threads of its own for the slow."""

    def __init__(self) -> None:
        super().__init__()
        self.set_thread_count(_QUICK_THREADS)
        self._slow = ThreadedTaskDispatcher()
        self._slow.set_thread_count(_SLOW_THREADS)

    def add_task(self, task: Any) -> None:
        """The task is a connection. Its next request has no path if it could not be parsed."""
        if getattr(task.requests[0], "path", "").startswith(SLOW_PATHS):
            self._slow.add_task(task)
        else:
            super().add_task(task)

    def shutdown(self, cancel_pending: bool = True, timeout: int = 5) -> bool:
        self._slow.shutdown(cancel_pending, timeout)
        return super().shutdown(cancel_pending, timeout)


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
        _dispatcher=_Lanes(),
    )
