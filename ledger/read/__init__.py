"""From stored entries to the campaign at any date, and the audit."""
