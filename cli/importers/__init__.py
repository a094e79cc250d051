"""One small reader for each kind of file. What they find goes to the ledger's one pipeline."""
