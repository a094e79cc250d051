"""Compiled templates in the cache folder, since compiling them would be a quarter of a launch.

Jinja's own file cache fails if its folder is damaged or deleted, which here may cost only time.
"""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from jinja2.bccache import Bucket, BytecodeCache

from plotledger.ledger import VERSION, table

CHECKSUM_SIZE = 32


def _path(bucket: Bucket) -> Path:
    return table.cache_folder() / "templates" / bucket.key


def _checksum(code: bytes) -> bytes:
    """Jinja notices a changed template, but not another release's settings for compiling it."""
    return sha256(VERSION.encode() + code).digest()


class TemplateCache(BytecodeCache):
    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            stored = _path(bucket).read_bytes()
            if stored[:CHECKSUM_SIZE] == _checksum(code := stored[CHECKSUM_SIZE:]):
                bucket.bytecode_from_string(code)

    def dump_bytecode(self, bucket: Bucket) -> None:
        path, code = _path(bucket), bucket.bytecode_to_string()
        with suppress(OSError):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.write_bytes(_checksum(code) + code)
