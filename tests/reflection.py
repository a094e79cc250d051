"""The library's classes, for tests that have to cover every one of a kind."""

from importlib import import_module
from pkgutil import walk_packages

import plotledger.ledger


def descendants(base):
    for module in walk_packages(plotledger.ledger.__path__, "plotledger.ledger."):
        if "postgres" not in module.name:
            import_module(module.name)

    def below(parent):
        return {each for child in parent.__subclasses__() for each in (child, *below(child))}

    ours = (each for each in below(base) if each.__module__.startswith("plotledger."))
    return sorted(ours, key=lambda each: (each.__module__, each.__name__))
