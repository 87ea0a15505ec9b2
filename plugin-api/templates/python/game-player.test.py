from agent import Bot
from agon.game import State


def test_it_makes_a_legal_move():
    state = State.example(view={}, moves=["left", "right"])
    assert Bot().act(state) in state.moves
