"""From a command to a commit: draft it, settle it, and make a receipt."""
