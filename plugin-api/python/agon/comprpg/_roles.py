"""CompRPG's role."""

from .._agent import Agent
from . import _codec
from .messages import Action, Observation, Settings


class Player(Agent[Observation, Action, Settings]):
    """Plays CompRPG: `act` returns `Setup(loadout)` first, and then `Turn(orders)`."""

    # BEGIN GENERATED game
    _game = "comprpg"
    _protocol = 1
    # END GENERATED
    _role = "player"
    _settings_class = Settings
    _read_seen = staticmethod(_codec.read_observation)
    _write_action = staticmethod(_codec.write_action)
