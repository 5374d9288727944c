"""What every response gets: security headers, an ETag, compression and a place in the cache."""

import gzip

from flask import Flask, Response, g, request

from webapp.state import Page, snapshot

POLICY = (
    "default-src 'none'; script-src {scripts}; style-src {styles}; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; worker-src 'self'; form-action 'self'; "
    "base-uri 'none'"
)
UNFRAMED = "; frame-ancestors 'none'"
OWN_FILES_ONLY = POLICY.format(scripts="'self'", styles="'self'")

_HEADERS = {
    "Content-Security-Policy": OWN_FILES_ONLY + UNFRAMED,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # Browsers keep the page but ask each time, which costs one 304.
    "Cache-Control": "no-cache",
}
_WORTH_COMPRESSING = 500


def install(app: Flask) -> None:
    app.before_request(_recall)
    app.after_request(_finish)


def mark_provisional() -> None:
    """This page lacks rulings that are still being replayed. It says so, and is not kept."""
    g.provisional = True


def _takes_gzip() -> bool:
    return bool(request.accept_encodings["gzip"])


def _key() -> str:
    return f"{_takes_gzip():d}{request.url}"


def _recall() -> Response | None:
    if request.method in ("GET", "HEAD") and (page := snapshot().pages.get(_key())):
        g.recalled = True
        return Response(page.body, headers=page.headers)
    return None


def _finish(response: Response) -> Response:
    is_reusable = response.status_code == 200 and request.method in ("GET", "HEAD")
    if not g.pop("recalled", False):
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        if request.endpoint == "static" and "v" in request.args:
            response.headers["Cache-Control"] = "max-age=31536000, immutable"
        _compress(response)
        if is_reusable:
            response.add_etag(overwrite=True)
        if is_reusable and not g.pop("provisional", False):
            snapshot().pages.add(_key(), Page(response.get_data(), list(response.headers)))
    if is_reusable and request.if_none_match:
        response.make_conditional(request)
    return response


def _compress(response: Response) -> None:
    response.direct_passthrough = False
    response.vary.add("Accept-Encoding")
    body = response.get_data()
    if len(body) >= _WORTH_COMPRESSING and response.status_code != 206 and _takes_gzip():
        response.set_data(gzip.compress(body, 6, mtime=0))
        response.content_encoding = "gzip"
