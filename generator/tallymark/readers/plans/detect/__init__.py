"""Finds the list that holds the steps. Its weights are frozen: add a dialect instead."""
