"""One small reader for each kind of file: files in, plain records out."""
