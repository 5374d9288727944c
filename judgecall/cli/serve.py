"""`judgecall serve`."""

import errno
import socket
from contextlib import suppress
from ipaddress import ip_address

import click

from grammar.errors import InputError
from judgecall.cli.options import db_option, warn

# Set aside for documentation (RFC 5737), so only a default route leads there.
_FAR_AWAY = ("192.0.2.1", 9)


@click.command("serve")
@click.option(
    "--host",
    default="127.0.0.1",
    help="The address to listen on. Default: this computer only. 0.0.0.0 lets phones in.",
)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, help="Default: 8000. 0 picks a free one."
)
@db_option
def serve_command(host: str, port: int, db_path: str | None) -> None:
    """Run the site and its JSON API until Ctrl-C.

    With a host that other devices can reach, print a QR code for them to scan.

    \b
    Examples:
      judgecall serve
      judgecall serve --host 0.0.0.0 --port 8080
    """
    from webapp.app import create_app, warm_up
    from webapp.serving import serve

    listener = _listen(host, port)
    read_cards(db_path)
    app = create_app(db_path)
    warm_up(app)
    announce(*listener.getsockname()[:2])
    serve(app, listener)


def read_cards(db_path: str | None) -> None:
    """After an upgrade, parse the cards again now: the site only reads, and cannot keep them."""
    from rules_db.cards.store import parse_missing
    from rules_db.database import DatabaseError, open_database, transaction

    with suppress(DatabaseError), open_database(db_path) as db, transaction(db):
        parse_missing(db, warn)


def announce(host: str, port: int) -> None:
    """Say where the site is: with a QR code, unless only this computer can reach it."""
    if ip_address(host).is_unspecified:
        host = network_address() or "127.0.0.1"
        if ip_address(host).is_loopback:
            warn("This computer seems to be on no network, so there is no address for phones.")
    url = f"http://{f'[{host}]' if ':' in host else host}:{port}/"
    click.echo(f"judgecall is at {url}")
    if not ip_address(host).is_loopback:
        import segno

        segno.make_qr(url).terminal(compact=True)
        warn(f"Phones keep no offline copy of a plain HTTP site. They can save {url}judgecall.html")
    warn("Press Ctrl-C to stop.")


def network_address() -> str | None:
    """The address that others on the network know this computer by."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # For UDP this only chooses a route: nothing is sent.
            probe.connect(_FAR_AWAY)
        except OSError:
            return None
        return str(probe.getsockname()[0])


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(f"Port {port} is in use. Choose another with --port.") from error
        raise InputError(f"Cannot listen on {host}, port {port}: {error}") from error
