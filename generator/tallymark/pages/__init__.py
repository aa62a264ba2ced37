"""The pages that span reports: home, indexes, trends, tickets, the feed and the badges."""
