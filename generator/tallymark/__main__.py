"""Lets `python -m tallymark` stand for the command."""

from tallymark.cli.main import main

main()
