"""The branches on a remote that hold the records and the built site."""
