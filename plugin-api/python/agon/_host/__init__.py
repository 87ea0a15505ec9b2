"""Runs inside a seat: loads an author's files, and finds the agents in them."""
