"""The command line, the file importers and the published page. No rules."""
