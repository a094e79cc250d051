"""Compiled templates in the cache folder, since compiling them would be a quarter of a launch.

Jinja's own file cache fails if its folder is damaged or deleted, which here may cost only time.
"""

from jinja2.bccache import Bucket, BytecodeCache

from plotledger.ledger import VERSION, Cache


class TemplateCache(BytecodeCache):
    """Jinja itself notices a template that has changed."""

    def load_bytecode(self, bucket: Bucket) -> None:
        if code := Cache("templates").load(bucket.key, VERSION.encode()):
            bucket.bytecode_from_string(code)

    def dump_bytecode(self, bucket: Bucket) -> None:
        Cache("templates").save(bucket.key, VERSION.encode(), bucket.bytecode_to_string())
