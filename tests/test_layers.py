import ast
import re
from pathlib import Path

import pytest

from plotledger.ledger.games import GAMES

ROOT = Path(__file__).parent.parent
LAYERS = ["data", "projections", "ledger", "cli"]
SOURCES = [path for layer in LAYERS for path in (ROOT / layer).rglob("*.py")]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_from_those_below_it(layer):
    names = [name for path in (ROOT / layer).rglob("*.py") for name in imports(path)]
    used = {name.split(".")[1] for name in names if name.startswith("plotledger.")}
    assert used <= set(LAYERS[: LAYERS.index(layer) + 1])


def test_one_module_imports_eventsourcing():
    users = [
        path.name
        for path in SOURCES
        if any(name.startswith("eventsourcing") for name in imports(path))
    ]
    assert users == ["recorders.py"]


def test_the_core_imports_no_game():
    game = re.compile(rf"\.games\.({'|'.join(GAMES)})\b")
    core = [
        path for path in SOURCES if not {"games", "importers"} & set(path.relative_to(ROOT).parts)
    ]
    assert [name for path in core for name in imports(path) if game.search(name)] == []
