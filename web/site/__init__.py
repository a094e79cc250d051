"""The live site that `serve` runs. Nothing else imports its libraries."""
