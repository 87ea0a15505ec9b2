"""An agent in a seat: bytes in, records out."""

from __future__ import annotations

import inspect
import re

from . import _abi
from ._abi import messages
from ._agent import Agent, AnyAgent
from ._params import from_text, params_of, to_text
from ._wire import WrongValue, bad_answer

_WORD = re.compile(r"[A-Z]+(?![a-z])[0-9]*|[A-Z]?[a-z0-9]+")


def kebab(text: str) -> str:
    """`MyBot`, `my_bot` and `My Bot` are all `my-bot`."""
    return "-".join(_WORD.findall(text)).lower()


def game_name(text: str) -> str:
    """A name with a source, such as `openspiel:tic_tac_toe`, keeps the spelling of that source."""
    return text if ":" in text else kebab(text)


def is_agent(candidate: object) -> bool:
    """Whether this is a class of some role, with the method that makes it play."""
    if not (isinstance(candidate, type) and issubclass(candidate, Agent)):
        return False
    for ancestor in candidate.__mro__:
        if candidate._to_define in vars(ancestor):
            # The class that asks for a method holds only a stand-in for it.
            return hasattr(candidate, "_role") and "_to_define" not in vars(ancestor)
    return False


def name_of(agent_class: type[AnyAgent]) -> str:
    name = vars(agent_class).get("name")
    return kebab(name if isinstance(name, str) else agent_class.__name__) or "agent"


def key_of(attribute: str) -> str:
    """What users call a parameter."""
    return attribute.strip("_").replace("_", "-").lower()


def describe(agent_class: type[AnyAgent]) -> bytes:
    """An encoded `AgentInfo`."""
    summary = inspect.cleandoc(agent_class.__doc__ or "").split("\n\n")[0]
    params = [
        messages.ParamInfo(key_of(attribute), param.help, to_text(param.default), param.kind)
        for attribute, param in params_of(agent_class).items()
    ]
    info = messages.AgentInfo(
        name=name_of(agent_class),
        game=agent_class._game,
        role=agent_class._role,
        protocol=agent_class._protocol,
        author=agent_class.author,
        description=" ".join(summary.split()),
        params=params,
    )
    return _abi.encode(info)


class Seated:
    """An agent that has been made for a match. Its exceptions pass through."""

    def __init__(self, agent_class: type[AnyAgent], start: bytes, emit: _abi.Emit) -> None:
        given = _abi.decode_start(start)
        self._emit = emit
        self._wants_notices = agent_class.notice is not Agent.notice
        # As in the other languages, debug records follow the action, and those of `__init__` wait.
        self._shown: list[tuple[int, bytes]] = []

        # The seat is attached before `__init__` runs, so that needs no call of `super`.
        self.agent = agent = agent_class.__new__(agent_class)
        agent._seat_start = given
        agent._seat_emit = emit
        self._read_seen = agent._read_seen
        self._write_action = agent._write_action
        if given.recording:
            agent._seat_debug = lambda kind, data: self._shown.append((kind, data))
        texts = dict(given.params)
        if texts:
            for attribute, param in params_of(agent_class).items():
                if key_of(attribute) in texts:
                    setattr(agent, attribute, from_text(texts[key_of(attribute)], param.default))
        agent_class.__init__(agent)

    def decide(self, asked: bool, observation: bytes) -> None:
        if asked:
            action = self.agent.act(self._read_seen(observation, 0)[0])
            self._emit(_abi.ACTION, self.encode(action))
        elif self._wants_notices:
            self.agent.notice(self._read_seen(observation, 0)[0])
        if self._shown:
            self.flush()

    def encode(self, action: object) -> bytes:
        out = bytearray()
        try:
            self._write_action(out, action, "the action")
        except WrongValue as error:
            raise bad_answer(getattr(self.agent, self.agent._to_define), action, error) from None
        return bytes(out)

    def flush(self) -> None:
        """Emits the debug records that are waiting."""
        for kind, data in self._shown:
            self._emit(kind, data)
        self._shown.clear()
