"""Stored records: their ids, their order and their safe keeping."""
