"""The dilemma's role."""

from .._agent import Agent
from . import _codec
from .messages import Observation, Play, Settings


class Player(Agent[Observation, Play, Settings]):
    """Plays the prisoner's dilemma: `act` returns `Play.GIVE` or `Play.TAKE`."""

    # BEGIN GENERATED game
    _game = "dilemma"
    _protocol = 1
    # END GENERATED
    _role = "player"
    _settings_class = Settings
    _read_seen = staticmethod(_codec.read_observation)
    _write_action = staticmethod(_codec.write_play)
