"""Write agents for Agon in Python.

An agent is a class that derives from a game's role, such as `agon.dilemma.Player`, and has a method
`act`. `agon.testing` plays it without Agon.
"""

from . import comprpg, dilemma, dungeon, game, pyramid, tanks
from ._agent import Agent
from ._drawing import BLUE, CYAN, GRAY, GREEN, RED, WHITE, YELLOW, Color, Painter
from ._machine import Machine
from ._params import choice, flag, integer, number, text
from ._random import Random

__all__ = [
    "BLUE",
    "CYAN",
    "GRAY",
    "GREEN",
    "RED",
    "WHITE",
    "YELLOW",
    "Agent",
    "Color",
    "Machine",
    "Painter",
    "Random",
    "choice",
    "comprpg",
    "dilemma",
    "dungeon",
    "flag",
    "game",
    "integer",
    "number",
    "pyramid",
    "tanks",
    "text",
]
