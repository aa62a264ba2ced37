"""The ledger: the record of a reckoning."""
