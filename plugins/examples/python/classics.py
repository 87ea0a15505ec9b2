"""The 24 classic strategies of the dilemma. Each plays as the bundled agent of its name does."""

from __future__ import annotations

import math

from agon.dilemma import Observation, Play, Player, Round

GIVE, TAKE = Play.GIVE, Play.TAKE


def give_if(condition: bool) -> Play:
    return GIVE if condition else TAKE


class Cooperator(Player):
    """Always gives."""

    def act(self, seen: Observation) -> Play:
        return GIVE


class Defector(Player):
    """Always takes."""

    def act(self, seen: Observation) -> Play:
        return TAKE


class Alternator(Player):
    """Gives first, then reverses its own last play."""

    def act(self, seen: Observation) -> Play:
        return give_if(seen.last is None or seen.last.mine is TAKE)


class TitForTat(Player):
    """Gives first, then copies the opponent."""

    def act(self, seen: Observation) -> Play:
        return seen.last.theirs if seen.last else GIVE


class SuspiciousTitForTat(Player):
    """Takes first, then copies."""

    def act(self, seen: Observation) -> Play:
        return seen.last.theirs if seen.last else TAKE


class Bully(Player):
    """Takes first, then does the opposite of the opponent."""

    def act(self, seen: Observation) -> Play:
        return give_if(seen.last is not None and seen.last.theirs is TAKE)


class WinStayLoseShift(Player):
    """Gives when the last plays matched."""

    def act(self, seen: Observation) -> Play:
        return give_if(seen.last is None or seen.last.mine is seen.last.theirs)


class Remembering:
    """Keeps the opponent's plays in the current game, for `choose`."""

    def act(self, seen: Observation) -> Play:
        last = seen.last
        if last is None:
            self.theirs: list[Play] = []
            self.takes = 0
            return self.begin()
        self.theirs.append(last.theirs)
        if last.theirs is TAKE:
            self.takes += 1
        return self.choose(last)

    def begin(self) -> Play:
        """The play in a game's first round."""
        return GIVE

    def choose(self, last: Round) -> Play:
        raise NotImplementedError


class TitFor2Tats(Remembering, Player):
    """Takes only after two takes in a row."""

    name = "tit-for-2-tats"

    def choose(self, last: Round) -> Play:
        return give_if(self.theirs[-2:] != [TAKE, TAKE])


class TwoTitsForTat(Remembering, Player):
    """Answers each take with two."""

    def choose(self, last: Round) -> Play:
        return give_if(TAKE not in self.theirs[-2:])


class Grudger(Remembering, Player):
    """Gives until the opponent takes, then never again."""

    def choose(self, last: Round) -> Play:
        return give_if(self.takes == 0)


class SoftGoByMajority(Remembering, Player):
    """Follows the majority; gives on a tie."""

    def choose(self, last: Round) -> Play:
        return give_if(2 * self.takes <= len(self.theirs))


class HardGoByMajority(Remembering, Player):
    """Follows the majority; takes on a tie."""

    def begin(self) -> Play:
        return TAKE

    def choose(self, last: Round) -> Play:
        return give_if(2 * self.takes < len(self.theirs))


class Handshake(Remembering, Player):
    """Gives only to those that also open give, take."""

    def choose(self, last: Round) -> Play:
        return give_if(self.theirs[:2] == [GIVE, TAKE])


class Prober(Remembering, Player):
    """Takes once, and exploits an opponent that lets it pass."""

    opening: tuple[Play, ...] = (TAKE, GIVE, GIVE)

    def begin(self) -> Play:
        return self.opening[0]

    def choose(self, last: Round) -> Play:
        if len(self.theirs) < len(self.opening):
            return self.opening[len(self.theirs)]
        return TAKE if self.theirs[1:3] == [GIVE, GIVE] else last.theirs


class HardProber(Prober):
    """Takes twice, and exploits one that lets it pass."""

    opening = (TAKE, TAKE, GIVE, GIVE)


class SoftGrudger(Remembering, Player):
    """Answers a take with four takes and two gives."""

    def begin(self) -> Play:
        self.rounds_left = 0
        return GIVE

    def punishment(self) -> int:
        return 4

    def choose(self, last: Round) -> Play:
        if self.rounds_left == 0:
            if last.theirs is GIVE:
                return GIVE
            self.rounds_left = self.punishment() + 2
        self.rounds_left -= 1
        return give_if(self.rounds_left < 2)


class Gradual(SoftGrudger):
    """Answers a take with one for each so far, and two gives."""

    def punishment(self) -> int:
        return self.takes


class OmegaTft(Remembering, Player):
    """Copies, but breaks deadlocks and gives up on erratic opponents."""

    def begin(self) -> Play:
        self.stuck = self.erratic = 0
        return GIVE

    def choose(self, last: Round) -> Play:
        if len(self.theirs) < 2:
            return last.theirs
        if self.stuck >= 3:
            self.stuck = (self.stuck + 1) % 5
            return GIVE
        switched = last.theirs is not self.theirs[-2]
        gave_twice = not switched and last.theirs is GIVE
        self.erratic += switched + (last.mine is not last.theirs) - gave_twice
        if self.erratic >= 8:
            return TAKE
        self.stuck = self.stuck + 1 if switched else 0
        return last.theirs


class ContriteTitForTat(Remembering, Player):
    """Copies, but accepts punishment for a take that noise caused."""

    def begin(self) -> Play:
        self.sorry, self.chose = False, GIVE
        return GIVE

    def choose(self, last: Round) -> Play:
        if self.sorry and last.mine is GIVE:
            self.sorry, self.chose = False, GIVE
        else:
            self.sorry |= last.mine is TAKE and last.theirs is GIVE and self.chose is GIVE
            self.chose = last.theirs
        return self.chose


class Random(Player):
    """Flips a coin."""

    first_chance = 0.5

    def __init__(self) -> None:
        self.chances = self.chances_after(*self.settings.payoffs)

    def chances_after(self, r: float, s: float, t: float, p: float) -> list[float]:
        """The chance of giving after give-give, give-take, take-give and take-take."""
        return [0.5] * 4

    def act(self, seen: Observation) -> Play:
        last = seen.last
        if last is None:
            return give_if(self.random.chance(self.first_chance))
        chance = self.chances[2 * (last.mine is TAKE) + (last.theirs is TAKE)]
        return give_if(self.random.chance(chance))


class Joss(Random):
    """Copies, but takes one time in ten."""

    first_chance = 1.0

    def chances_after(self, r: float, s: float, t: float, p: float) -> list[float]:
        return [0.9, 0.0, 0.9, 0.0]


class GenerousTitForTat(Joss):
    """Copies, but often forgives."""

    def chances_after(self, r: float, s: float, t: float, p: float) -> list[float]:
        forgive = min(1 - ratio(t - r, r - s), ratio(r - p, t - p))
        return [1.0, forgive, 1.0, forgive]


class ZdExtort2(Joss):
    """Forces twice the opponent's gain over both taking."""

    name = "zd-extort-2"

    def chances_after(self, r: float, s: float, t: float, p: float) -> list[float]:
        return zero_determinant(r, s, t, p, baseline=p, scale=1 / 9)


class ZdGtft2(Joss):
    """Bears twice the opponent's loss below both giving."""

    name = "zd-gtft-2"

    def chances_after(self, r: float, s: float, t: float, p: float) -> list[float]:
        return zero_determinant(r, s, t, p, baseline=r, scale=1 / 4)


def ratio(above: float, below: float) -> float:
    return above / below if below else math.copysign(math.inf, above)


def zero_determinant(
    r: float, s: float, t: float, p: float, baseline: float, scale: float
) -> list[float]:
    """Forces their mean to be half as far from the baseline as its own, in the long run."""
    shifts = [
        (r - baseline) / 2,
        (baseline - s) / 2 + t - baseline,
        baseline - s + (t - baseline) / 2,
        (baseline - p) / 2,
    ]
    scale = min(scale, ratio(1, max(0, *shifts)))
    return [1 - scale * shifts[0], 1 - scale * shifts[1], scale * shifts[2], scale * shifts[3]]
