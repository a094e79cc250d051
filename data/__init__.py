"""What is stored: event records, rule tables and sample campaigns."""

VERSION = "1.0.0"
FORMAT = 1
