"""Plays Python 2 source on Python 3, with its line numbers and, where possible, its meaning."""
