"""What is stored: event records, rule tables and sample campaigns."""

VERSION = "2.0.0.dev0"
FORMAT = 2
