"""The application factory."""

import threading
from pathlib import Path

from flask import Flask

from grammar.limits import MAX_REQUEST_BYTES
from webapp import errors, responses, templating
from webapp.api import routes as api
from webapp.offline import routes as offline
from webapp.pages import asking, builder, cards, changes, faq, finding, rules, rulings, tools
from webapp.state import Site, site


def create_app(db_path: str | Path | None = None) -> Flask:
    """The site over one database, which is built from the starter if it is missing."""
    app = Flask("webapp")
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.extensions["site"] = Site(db_path)
    responses.install(app)
    errors.install(app)
    templating.install(app)
    pages = (finding, asking, rules, changes, cards, faq, rulings, builder, tools)
    for module in (*pages, offline, api):
        app.register_blueprint(module.blueprint)
    return app


def warm_up(app: Flask) -> None:
    """Build the indexes that pages share in the background, so that no visitor starts them."""

    def visit() -> None:
        client = app.test_client()
        for address in ("/rules/CR100", "/suggest?q=a", "/suggest?q=1", "/ask?q=what+is+focus"):
            client.get(address)
        with app.app_context():
            site().close()

    threading.Thread(target=visit, daemon=True).start()
