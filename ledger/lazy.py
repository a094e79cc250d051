"""Public names whose modules are imported only when they are used.

Importing takes most of a short command's time. Python 3.15 has `lazy import` for this, and 3.14
does not.
"""

from collections.abc import Callable, Mapping
from importlib import import_module


def names_on_demand(package: str, names: Mapping[str, str]) -> Callable[[str], object]:
    """A package's `__getattr__`. `names` has them by module, with spaces between them.

    A module that is listed under its own name stands for itself.
    """
    homes = {name: module for module, own in names.items() for name in own.split()}

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        home = import_module(f"plotledger.ledger.{homes[name]}")
        return home if name == homes[name] else getattr(home, name)

    return find
