"""Pure folds from entries to what people ask for. No I/O and no prices."""
