"""Checks a JSON Lines export with the standard library alone: python check_export.py FILE."""

import hashlib
import json
import sys


def stored_bytes(line, key, after=0):
    """A value exactly as it stands in the line, and where it ends."""
    start = line.index(f'"{key}":', after) + len(key) + 3
    end = json.JSONDecoder().raw_decode(line, start)[1]
    return line[start:end].encode(), end


def check(path):
    """The export's seal, if its chain holds."""
    with open(path, encoding="utf-8") as file:  # noqa: PTH123
        header, chain, number = json.loads(next(file)), bytes(32), 0
        for number, line in enumerate(file, 1):
            record, (entry, end) = json.loads(line), stored_bytes(line, "entry")
            chain = hashlib.sha256(chain + entry).digest()
            assert (chain.hex(), number) == (record["hash"], record["entry"]["number"]), number
            if "digest" in record["entry"] and not header["withheld"]:
                ballots, _ = stored_bytes(line, "ballots", end)
                assert hashlib.sha256(ballots).hexdigest() == record["entry"]["digest"], number
    assert header["seal"] == f"{number}-{chain.hex()}"
    return header["seal"]


if __name__ == "__main__":
    print(check(sys.argv[1]))
