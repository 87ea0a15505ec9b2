"""Turns the name of a class or a file into the kebab-case name that an agent needs."""

from __future__ import annotations

import unicodedata
from collections.abc import Container

from .._seated import kebab

LONGEST_NAME = 64


def stem(path: str) -> str:
    """A file's name without its folders or its extension."""
    name = path.rpartition("/")[2]
    return name.rpartition(".")[0] or name


def agent_name(text: str, taken: Container[str]) -> str:
    """`JollyBot_2041` gives `jolly-bot-2041`. A name that is taken gets a number, from 2."""
    letters = unicodedata.normalize("NFKD", text)
    name = kebab("".join(letter for letter in letters if not unicodedata.combining(letter)))
    name = name or "agent"
    candidate, number = name[:LONGEST_NAME].rstrip("-"), 1
    while candidate in taken:
        number += 1
        ending = f"-{number}"
        candidate = name[: LONGEST_NAME - len(ending)].rstrip("-") + ending
    return candidate
