"""A game with secrets, chance, simultaneous moves, score parts and 3 to 16 seats."""

import random

import agon
from agon.game import Rules


class HighCard(Rules):
    """Each seat is dealt a hidden card, and all say at once whether they stay in."""

    seats = (3, 16)
    has_secrets = True
    hands = agon.integer(3, 1, 50, "Hands in a match")

    def __init__(self):
        self.won = [0] * self.seat_count
        self.paid = [0] * self.seat_count
        self.deal()

    def deal(self):
        self.cards = random.sample(range(100, 200), self.seat_count)

    def to_move(self):
        return range(self.seat_count) if self.hands else None

    def moves(self, seat):
        return ["stay", "fold"]

    def play_all(self, moves):
        staying = [seat for seat, move in moves.items() if move == "stay"]
        for seat in staying:
            self.paid[seat] -= 1
        if staying:
            self.won[max(staying, key=self.cards.__getitem__)] += len(staying)
        self.hands -= 1
        self.deal()

    def score(self, seat):
        return {"Pots won": self.won[seat], "stakes": self.paid[seat]}

    def observe(self, seat):
        return {"card": self.cards[seat]}

    def draw(self, canvas, viewer):
        shown = [card if viewer in (None, seat) else None for seat, card in enumerate(self.cards)]
        canvas.caption(f"{self.hands} to go, {len(list(filter(None, shown)))} face up")
        for seat, card in enumerate(shown):
            canvas.card(seat, 0, seat, card)
            canvas.bar(seat, "Pots", self.won[seat], 10)
