"""Adapters that call an author's code as its own course's harness would."""
