"""The dungeon's role."""

from .._agent import Agent
from . import _codec
from .messages import Action, Observation, Settings


class Player(Agent[Observation, Action, Settings]):
    """Plays in the dungeon: `act` returns `Rest()`, `Train()`, `Build()` or `Attack(id)`."""

    # BEGIN GENERATED game
    _game = "dungeon"
    _protocol = 1
    # END GENERATED
    _role = "player"
    _settings_class = Settings
    _read_seen = staticmethod(_codec.read_observation)
    _write_action = staticmethod(_codec.write_action)
