"""Looking ahead: what an agent foresees is what the referee then does."""

import math

import pytest

import agon
from agon import _benefit, _seated, comprpg, dungeon, pyramid
from agon.comprpg import Attack, Character, Defend, Fighter, Loadout, Phase, Side, State
from agon.comprpg._course import read_orders
from agon.pyramid import Cell, Map, Point, Routes
from agon.testing import Tested, play

NINJA, HACKER = Character.NETWORK_NINJA, Character.HARDWARE_HACKER


class Foreseer(dungeon.Player):
    """Acts by chance, and checks that each outcome was among those that it foresaw."""

    foreseen = None
    checked = 0

    def act(self, seen):
        if self.foreseen and seen.state.round > 1:
            assert seen.recent[0].outcome in self.foreseen
            self.checked += 1
        action = self.random.pick(dungeon.actions(seen.state))
        branches = dungeon.outcomes(seen.state, action)
        assert sum(branch.chance for branch in branches) == pytest.approx(1)
        self.foreseen = [branch.outcome for branch in branches]
        return action


def test_every_dungeon_outcome_was_foreseen():
    played = play(Foreseer, Foreseer, Foreseer, games=3)
    assert played.warnings == []
    assert played.agents[0].checked > 10


def test_a_dungeon_outcome_changes_only_a_copy():
    state = dungeon.opening(players=3, me=1)
    best = dungeon.outcomes(state, dungeon.Attack(2))[-1]
    assert best.outcome == dungeon.Won(6)
    assert [(stats.health, stats.strength) for stats in best.state.players] == [
        (20, 2),
        (20, 3),
        (14, 2),
    ]
    assert state == dungeon.opening(players=3, me=1)
    assert dungeon.outcomes(state, dungeon.Attack(7)) == []


def test_an_impossible_dungeon_is_an_error():
    with pytest.raises(ValueError, match="no such player"):
        dungeon.outcomes(dungeon.opening(players=2, me=5), dungeon.Rest())
    giant = dungeon.State(1, 0, [dungeon.Stats(20, 2**31 - 1, 0, 0)])
    with pytest.raises(ValueError, match="strength must be from 0"):
        dungeon.outcomes(giant, dungeon.Attack(0))


def base_level(state: "dungeon.State"):
    return state.mine.base


def test_a_deeper_search_sees_that_intelligence_helps_the_next_check():
    values = dungeon.expectimax(dungeon.opening(2), base_level, depth=2)
    assert values[dungeon.Build()] == 1
    assert values[dungeon.Attack(0)] == pytest.approx(0.5 + 0.05 * 11 / 12)


def test_a_search_stops_at_the_last_round_and_at_a_crowded_table():
    last = dungeon.State(dungeon.ROUNDS, 0, dungeon.opening(2).players)
    assert dungeon.expectimax(last, base_level, depth=3)[dungeon.Build()] == 0.5
    crowded = dungeon.State(1, 0, [dungeon.Stats(20, 40, 0, 0)] * 8)
    assert dungeon.expectimax(crowded, base_level, depth=3)[dungeon.Build()] == 0.5


def test_a_lone_benefit_plays_its_best_action_and_shows_the_value_of_each():
    bot = Tested(base_level)
    assert bot.act(dungeon.Observation(1, dungeon.opening(2, me=1), [])) == dungeon.Build()
    others = dict.fromkeys(["rest", "train", "attack seat 1", "attack self"], "0.000")
    assert bot.watched == {"build": "best 0.500", **others}


def test_the_arguments_of_a_lone_benefit_are_its_parameters():
    def benefit(state: dungeon.State, muscle_worth=agon.number(0.5, 0, 5), random=agon.flag(False)):
        return None if random else state.mine.base + muscle_worth * state.mine.strength

    seen = dungeon.Observation(1, dungeon.opening(2), [])
    assert benefit(seen.state) == 1
    assert Tested(benefit).act(seen) == dungeon.Build()
    assert Tested(benefit, {"muscle-worth": 2}).act(seen) == dungeon.Train()
    with pytest.raises(Exception, match=r"`benefit` \(test_look_ahead.py:\d+\)"):
        Tested(benefit, {"random": True}).act(seen)
    with pytest.raises(Exception, match="from 0 to 5"):
        Tested(benefit, {"muscle-worth": 6})


def test_a_lone_benefit_takes_its_game_from_its_imports():
    def benefit(state):
        return 0

    assert issubclass(_benefit.agent_of(benefit, "a", {"State": State}), comprpg.Search)
    assert _seated.is_agent(_benefit.agent_of(benefit, "a", {"dungeon": dungeon}))
    for namespace in [{}, {"State": State, "dungeon": dungeon}]:
        with pytest.raises(ValueError, match="which game"):
            _benefit.agent_of(benefit, "a", namespace)


@pytest.mark.parametrize("value", [None, "high", math.nan])
def test_a_benefit_that_is_no_number_is_explained(value):
    class Vague(dungeon.Search):
        def benefit(self, state):
            return value

    with pytest.raises(TypeError, match=r"`benefit` \(test_look_ahead.py:\d+\).*must be a number"):
        Tested(Vague).act(dungeon.Observation(1, dungeon.opening(2), []))


def side(*team, electricity=50):
    fighters = [Fighter(character, character.starting_health, 0) for character in team]
    return Side(fighters, list(team[:2]), money=20, electricity=electricity)


def test_backfires_branch_with_their_chances():
    state = State(side(NINJA, HACKER), side(Character.HTML_HERO))
    orders = [Attack(NINJA, 1, state.opponent.active), Attack(HACKER, 1, state.opponent.active)]
    chances = {
        tuple(fighter.health for fighter in after.me.team): chance
        for chance, after in comprpg.outcomes(state, orders)
    }
    expected = {(15, 25): 0.64, (12, 25): 0.16, (15, 22): 0.16, (12, 22): 0.04}
    assert chances == pytest.approx(expected)
    assert comprpg.outcomes(state, orders)[0].state.flipped.me.health == 25 - 10 - 6
    assert comprpg.electricity_after(state, orders) == 50 - 15 - 4


def test_invalid_orders_are_named_in_the_referees_words():
    state = State(side(NINJA, HACKER, electricity=5), side(NINJA))
    tunnel, disconnect = Defend(NINJA, 1), Defend(HACKER, 1)
    assert disconnect in comprpg.legal_orders(state, HACKER)
    assert disconnect not in comprpg.legal_orders(state, HACKER, after=[tunnel])
    problem = "action 2: it costs 3 electricity, and the team has 0"
    assert comprpg.problems(state, [tunnel, disconnect]) == [problem]
    with pytest.raises(ValueError, match=problem):
        comprpg.outcomes(state, [tunnel, disconnect])
    dear = Loadout([NINJA, HACKER], [comprpg.Item.SCREEN_REPAIR_KIT])
    assert comprpg.problems(state, dear) == ["the items cost 30, and the team has 20"]


def test_the_courses_tuples_are_read_by_the_validator():
    mine = side(NINJA, HACKER)
    valid = "[('Network Ninja', 'defend', 'Firewall', 2, 0)]"
    assert read_orders(mine, [NINJA], valid) == ([Defend(NINJA, 0)], [])
    assert "has no defence `Moat`" in read_orders(mine, [], valid.replace("Firewall", "Moat"))[1][0]
    for unreadable in ["", "[(", "None"]:
        orders, problems = read_orders(mine, [NINJA], unreadable)
        assert (orders, len(problems)) == ([], 1)


class Chancer(comprpg.Player):
    def act(self, seen):
        if seen.phase is Phase.SETUP:
            team = [fighter.character for fighter in seen.me.team]
            return comprpg.Setup(Loadout(team[:2], [comprpg.Item.DEBUGGING_TOOL] * 2))
        return comprpg.Turn(self.random.pick(comprpg.legal_lists(seen)))

    def notice(self, seen):
        self.ended = seen


@pytest.mark.parametrize("seed", range(3))
def test_the_history_gives_the_opponents_exact_health(seed):
    played = play(Chancer, Chancer, seed=seed, games=1)
    assert played.warnings == []
    for mine, theirs in [played.agents, played.agents[::-1]]:
        known = State.of(mine.ended).opponent.team
        assert len(known) > 2
        assert known == [theirs.ended.me.fighter(fighter.character) for fighter in known]


def lead_in_health(state: "comprpg.State"):
    return state.me.health - state.opponent.health


def test_a_lone_benefit_beats_chance_in_comprpg():
    played = play(lead_in_health, Chancer, games=2)
    assert played.warnings == []
    assert played.scores[0] > played.scores[1]


HOOK = Map.from_rows([".#.", ".#.", "..."])


def test_routes_go_round_walls_and_tolls():
    routes = Routes(HOOK, Cell(2, 0))
    assert routes.path(Cell(0, 1)) == [Cell(0, 2), Cell(1, 2), Cell(2, 2), Cell(2, 1), Cell(2, 0)]
    assert [routes.cost(Cell(x, 0)) for x in (0, 1, -1)] == [6, math.inf, math.inf]
    assert routes.steer(Cell(0, 0).center) == Point(0, 1)
    assert Routes(HOOK, Cell(2, 0), {Cell(1, 2): 4, Cell(9, 9): 1}).cost(Cell(0, 0)) == 10


def test_walls_stop_sight_and_bodies():
    assert [cell for cell in HOOK.cells if HOOK.is_wall(cell)] == [Cell(1, 0), Cell(1, 1)]
    assert not pyramid.has_sight(HOOK, Cell(0, 0).center, Cell(2, 0).center)
    assert pyramid.has_sight(HOOK, Point(0.5, 2.1), Point(2.5, 2.1))
    assert not pyramid.has_room(HOOK, Point(0.5, 2.1), Point(2.5, 2.1))
    assert pyramid.slide(HOOK, Point(0.5, 0.5), Point(0.25, 0.25)) == Point(0.6, 0.75)


def test_a_map_learns_what_darkness_hid():
    known = Map(3, 1, walls=b"\x00", hidden=b"\x06")
    known.learn(Map(3, 1, walls=b"\x02", hidden=b"\x05"))
    assert [known.is_hidden(cell) for cell in known.cells] == [False, False, True]
    assert known.is_wall(Cell(1, 0))
