"""A game for one, with chance and nothing hidden, that draws nothing."""

import random

from agon.game import Rules


class Dice(Rules):
    """Roll as often as you dare, up to eight times. Each roll adds to the score."""

    seats = 1

    def __init__(self):
        self.rolls = []
        self.has_stopped = False

    def to_move(self):
        return None if self.has_stopped or len(self.rolls) == 8 else 0

    def moves(self, seat):
        return [("roll", 1000), ("stop", 0)]

    def play(self, seat, move):
        if move[0] == "roll":
            self.rolls.append(random.randint(1, move[1]))
        self.has_stopped = move[0] == "stop"

    def score(self, seat):
        return sum(self.rolls)

    def observe(self, seat):
        return {"rolls": self.rolls}
