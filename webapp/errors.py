"""Errors as a page for people, and as JSON under the API."""

from flask import Flask, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, NotFound

from grammar.errors import InputError
from grammar.limits import MAX_REQUEST_BYTES
from rules_db.database import DatabaseError
from webapp.state import site

_TITLES = {400: "That could not be read", 404: "Not found", 503: "Not available just now"}
_MESSAGES = {
    413: f"A request may have at most {MAX_REQUEST_BYTES:,} bytes.",
    500: "Something went wrong in judgecall. The server's log says what.",
}


def install(app: Flask) -> None:
    @app.errorhandler(InputError)
    def bad_input(error: InputError) -> ResponseReturnValue:
        return _answer(400, str(error))

    @app.errorhandler(DatabaseError)
    def bad_database(error: DatabaseError) -> ResponseReturnValue:
        # The message names a file on the server, which is no visitor's business.
        app.logger.error("%s", error)
        return _answer(503, "The database cannot be read. The server's log says why.")

    @app.errorhandler(Exception)
    def unforeseen(error: Exception) -> ResponseReturnValue:
        # Connections outlive requests, so a lock or damage met in a query is not yet explained.
        try:
            site().explain(error)
        except DatabaseError as explained:
            return bad_database(explained)
        raise error

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> ResponseReturnValue:
        status = error.code or 500
        message = _MESSAGES.get(status, error.description or error.name)
        if message == NotFound.description:
            message = "There is nothing at this address."
        headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
        return _answer(status, message, headers)


def _answer(
    status: int, message: str, headers: list[tuple[str, str]] | None = None
) -> ResponseReturnValue:
    if request.path.startswith("/api/"):
        return jsonify(error={"status": status, "message": message}), status, headers or []
    title = _TITLES.get(status, "That did not work")
    return render_template("error.html", title=title, message=message), status, headers or []
