"""Names, dates and words: checking what people type, and the parts of what they read."""
