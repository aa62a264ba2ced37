"""Reviews real commits, and the same commits with a weakening planted in each."""
