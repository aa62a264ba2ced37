"""Plans whose steps are given by their structure, with no detection."""
