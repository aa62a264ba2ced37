"""What every layer needs: errors, the clock, text, redaction and the envelope of a record."""
