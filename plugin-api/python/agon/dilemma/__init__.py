"""The iterated prisoner's dilemma. Derive an agent from `Player`."""

from ._roles import Player
from .messages import Observation, Play, Round, Settings

__all__ = ["Observation", "Play", "Player", "Round", "Settings"]
