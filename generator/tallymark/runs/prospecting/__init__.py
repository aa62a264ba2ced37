"""The stages of a prospect: take in the plan, gather the case, hear answers, keep the report."""
