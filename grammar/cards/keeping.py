"""Keep the built card grammar in the user's cache, which Lark itself does only for LALR."""

import io
import pickle
import sys
from contextlib import suppress
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

import lark
from platformdirs import user_cache_path


def kept_parser(source: str, **options: Any) -> lark.Lark:
    """`Lark(source, **options)`, which takes over a second, or what an earlier process built."""
    file = user_cache_path("judgecall", appauthor=False) / "cards.earley"
    stamp = repr((source, options, lark.__version__, sys.version)).encode()
    with suppress(OSError):
        checksum, _, content = file.read_bytes().partition(b"\n")
        if checksum == _checksum(stamp, content):
            kept: lark.Lark = pickle.loads(content)
            return kept
    parser = lark.Lark(source, **options)
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=file.parent) as folder:
            draft, content = Path(folder) / file.name, _pickled(parser)
            draft.write_bytes(_checksum(stamp, content) + b"\n" + content)
            draft.replace(file)
    return parser


def _checksum(stamp: bytes, content: bytes) -> bytes:
    """It differs for another grammar and for a damaged file."""
    return sha256(stamp + content).hexdigest().encode()


def _pickled(parser: lark.Lark) -> bytes:
    content = io.BytesIO()
    pickler = pickle.Pickler(content)
    # A parser refers to the module `re`.
    pickler.dispatch_table = {ModuleType: lambda module: (import_module, (module.__name__,))}
    pickler.dump(parser)
    return content.getvalue()
