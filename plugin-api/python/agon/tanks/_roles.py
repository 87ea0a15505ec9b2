"""The roles in a tank battle."""

from .._agent import Agent
from . import _codec
from .messages import Commands, Observation, Settings, TeamCommands, TeamObservation


class Driver(Agent[Observation, Commands, Settings]):
    """Drives a tank: `act` returns this turn's `Commands`."""

    # BEGIN GENERATED game
    _game = "tanks"
    _protocol = 1
    # END GENERATED
    _role = "driver"
    _settings_class = Settings
    _read_seen = staticmethod(_codec.read_observation)
    _write_action = staticmethod(_codec.write_commands)


class TeamDriver(Agent[TeamObservation, TeamCommands, Settings]):
    """Drives a tank that knows its teammates: `act` returns this turn's `TeamCommands`."""

    # BEGIN GENERATED latest
    _game = "tanks"
    _protocol = 2
    # END GENERATED
    _role = "driver"
    _settings_class = Settings
    _read_seen = staticmethod(_codec.read_team_observation)
    _write_action = staticmethod(_codec.write_team_commands)
