"""What is stored: event records, rule tables and sample campaigns."""

from pathlib import Path

SAMPLES = Path(__file__).with_name("samples")

VERSION = "2.0.0"
# The newest file format that this release reads, and the one that it starts ledgers in.
FORMAT = 2
