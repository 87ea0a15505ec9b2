"""The pyramid's two roles."""

from functools import partial

from .._agent import Agent
from .._wire import write_list
from . import _codec
from .messages import GuardiansView, HeroView, Order, Point, Settings


class Hero(Agent[HeroView, Point, Settings]):
    """Seeks the exit: `act` returns a direction, whose length up to 1 is its speed."""

    # BEGIN GENERATED game
    _game = "pyramid"
    _protocol = 1
    # END GENERATED
    _role = "hero"
    _settings_class = Settings
    _read_seen = staticmethod(_codec.read_hero_view)
    _write_action = staticmethod(_codec.write_point)


class Guardians(Agent[GuardiansView, list[Order], Settings]):
    """Steers the mummies: `act` returns a list with an `Order` for each, in the order seen."""

    # BEGIN GENERATED game
    _game = "pyramid"
    _protocol = 1
    # END GENERATED
    _role = "guardians"
    _settings_class = Settings
    _read_seen = staticmethod(_codec.read_guardians_view)
    _write_action = staticmethod(partial(write_list, _codec.write_order))
