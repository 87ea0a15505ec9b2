"""What every agent has: a description, parameters, settings, random numbers and debug output."""

import pytest

import agon
from agon import _abi, _seated, comprpg, dilemma, dungeon, pyramid, tanks
from agon._abi import _codec, messages
from agon.dilemma import Observation, Play
from agon.testing import Tested, play

FIRST_ROUND = b"\x01\x01\x00"


def seat(agent_class, recording=True, params=(), settings=()):
    """The seated agent, and the list to which its records go."""
    records = []
    start = _abi.encode(messages.Start(bytes(32), recording, list(params), list(settings)))
    return _seated.Seated(agent_class, start, lambda *record: records.append(record)), records


class TitForTat2(dilemma.Player):
    """Gives first,
    then copies.

    This paragraph is for other readers.
    """

    author = "A class"
    mercy = agon.number(0.0, 0, 1, "Chance to forgive")
    grudge_length = agon.integer(2, -5, 5)
    loud = agon.flag(False)
    mood = agon.choice(["calm", "wild"])
    motto = agon.text("be nice")

    def act(self, seen):
        return seen.last.theirs if seen.last else Play.GIVE


def test_a_class_describes_itself():
    info, _ = _codec.read_agent_info(_seated.describe(TitForTat2), 0)
    assert (info.name, info.game, info.role) == ("tit-for-tat2", "dilemma", "player")
    assert (info.author, info.description) == ("A class", "Gives first, then copies.")
    assert info.params == [
        messages.ParamInfo("mercy", "Chance to forgive", "0", messages.NumberKind(0, 1)),
        messages.ParamInfo("grudge-length", "", "2", messages.IntegerKind(-5, 5)),
        messages.ParamInfo("loud", "", "false", messages.FlagKind()),
        messages.ParamInfo("mood", "", "calm", messages.ChoiceKind(["calm", "wild"])),
        messages.ParamInfo("motto", "", "be nice", messages.TextKind()),
    ]


def test_a_subclass_has_its_own_name_and_may_fix_a_parameter():
    class Parent(TitForTat2):
        name = "The Parent"

    class HTMLChild(Parent):
        mercy = 0.5

    assert _seated.name_of(Parent) == "the-parent"
    info, _ = _codec.read_agent_info(_seated.describe(HTMLChild), 0)
    assert (info.name, info.params[0].name) == ("html-child", "grudge-length")


def test_only_a_class_that_can_play_is_an_agent():
    class Unfinished(tanks.Script):
        pass

    class Judge(dungeon.Search):
        def benefit(self, state):
            return 0

    assert _seated.is_agent(TitForTat2)
    assert _seated.is_agent(Judge)
    for other in [agon.Agent, dilemma.Player, comprpg.Search, Unfinished, TitForTat2(), int]:
        assert not _seated.is_agent(other)


def test_parameters_and_settings_are_typed_and_ready_in_init():
    class Reader(TitForTat2):
        def __init__(self):
            self.read = (self.mercy, self.grudge_length, self.loud, self.mood, self.settings)

    params = {"mercy": 1, "grudge_length": -3, "loud": True, "mood": "WILD"}
    bot = Tested(Reader, params, end_chance=0.25, payoffs=(3, 0, 5, 1)).agent
    expected = dilemma.Settings(end_chance=0.25, payoffs=(3.0, 0.0, 5.0, 1.0))
    assert repr(bot.read) == repr((1.0, -3, True, "wild", expected))
    assert bot.settings.pay(Play.TAKE, Play.GIVE) == 5
    assert Reader().read == (0.0, 2, False, "calm", dilemma.Settings())


@pytest.mark.parametrize(
    ("declare", "words"),
    [
        (lambda: agon.number(2, 0, 1), "is not from 0 to 1"),
        (lambda: agon.integer(0.5, 0, 1), "use agon.number"),
        (lambda: agon.choice("calm"), "a list of words"),
    ],
)
def test_a_bad_parameter_is_refused_where_it_is_declared(declare, words):
    with pytest.raises((TypeError, ValueError), match=words):
        declare()


class Unprintable:
    def __str__(self):
        raise AssertionError("nobody records, so nothing is formatted")


def test_debug_records_follow_the_action_and_cost_nothing_unrecorded(capsys):
    class Shower(dilemma.Player):
        def act(self, seen):
            value = 7 if self.is_recording else Unprintable()
            self.log("value", value)
            self.watch("value", value)
            self.draw(agon.RED).text(tanks.Point(1, 2), value)
            self.draw().circle((3, 4), 1e300)
            return Play.TAKE

    seated, records = seat(Shower, recording=False)
    seated.decide(True, FIRST_ROUND)
    assert (records, capsys.readouterr().out) == ([(_abi.ACTION, b"\x01")], "")

    seated, records = seat(Shower)
    seated.decide(True, FIRST_ROUND)
    assert [kind for kind, _ in records] == [_abi.ACTION, _abi.WATCH, _abi.DRAW, _abi.DRAW]
    assert _codec.read_watch(records[1][1], 0)[0] == messages.Watch("value", "7")
    label = messages.Drawing(agon.RED, messages.Text((1, 2), "7"))
    assert _codec.read_drawing(records[2][1], 0)[0] == label
    assert capsys.readouterr().out == "value 7\n"


def misspelt_commands():
    commands = tanks.Commands()
    commands.fier = 3
    return commands


@pytest.mark.parametrize(
    ("role", "answer", "words"),
    [
        (dilemma.Player, "give", "the action must be Play.GIVE or Play.TAKE, not the text 'give'"),
        (dilemma.Player, None, "not None. Does every way through `act` end with `return`?"),
        (dungeon.Player, dungeon.Rest, "the class Rest itself. Add brackets to make one: Rest()"),
        (dungeon.Player, 0, "must be Rest(), Train(), Build() or Attack(...), not the int 0"),
        (dungeon.Player, dungeon.Attack(-1), "Attack.target must be from 0 to 255"),
        (dungeon.Player, dungeon.Attack(1.5), "Attack.target must be a whole number"),
        (tanks.Driver, tanks.Commands(fire="3"), "Commands.fire must be a number"),
        (tanks.Driver, misspelt_commands(), "Commands has no `fier`. It has ahead, turn_right"),
        (comprpg.Player, [], "must be Setup(...) or Turn(...), not the list []"),
        (comprpg.Player, comprpg.Turn([None]), "Turn.orders[...] must be Attack(...), Defend"),
        (pyramid.Hero, (1, 0), "must be Point(...), not the tuple (1, 0)"),
        (pyramid.Guardians, object(), "must be a list, not something of the type object"),
        (pyramid.Guardians, [pyramid.Order(pyramid.Point(), "", "red")], "a tuple of 4 values"),
    ],
)
def test_a_wrong_answer_is_explained_with_its_place(role, answer, words):
    class Wrong(role):
        def act(self, seen):
            return answer

    with pytest.raises(TypeError) as raised:
        Tested(Wrong).act(None)
    assert f"`act` (test_agents.py:{Wrong.act.__code__.co_firstlineno})" in str(raised.value)
    assert words in str(raised.value)


def test_random_numbers_are_chacha8_and_differ_by_seat_and_seed():
    # The published first block of ChaCha8 under a key of zeros begins with these bytes.
    assert agon.Random(bytes(32)).bits().to_bytes(8, "little").hex() == "3e00ef2f895f40d6"

    def firsts(seed):
        return [agent.random.bits() for agent in play(TitForTat2, TitForTat2, seed=seed).agents]

    assert firsts(1) == firsts(1)
    assert len({*firsts(1), *firsts(2)}) == 4


def test_random_choices_reach_everything_and_nothing_else():
    random = agon.Random(bytes(32))
    assert {random.integer(-2, 2) for _ in range(500)} == {-2, -1, 0, 1, 2}
    orders = set()
    for _ in range(200):
        items = [1, 2, 3]
        random.shuffle(items)
        orders.add(tuple(items))
    assert len(orders) == 6
    with pytest.raises(IndexError, match="nothing to pick"):
        random.pick([])


def test_a_match_delivers_long_games_and_their_notices():
    class Counter(TitForTat2):
        def notice(self, seen):
            self.ended = seen

    played = play(Counter, TitForTat2, games=1, rounds=300, spread=0)
    assert (played.turns, played.scores, played.warnings) == (300, [2.0, 2.0], [])
    assert played.agents[0].ended == Observation(1, 301, dilemma.Round(Play.GIVE, Play.GIVE))


def test_an_exception_in_a_match_reaches_the_test():
    class Broken(dilemma.Player):
        def act(self, seen):
            return 1 / 0

    with pytest.raises(ZeroDivisionError):
        play(TitForTat2, Broken)


class Still(pyramid.Hero):
    def act(self, seen):
        return pyramid.Point()


@pytest.mark.parametrize(
    ("agents", "settings", "words"),
    [
        ([], {}, "a match needs agents"),
        ([TitForTat2], {}, "takes 2 agents, not 1"),
        ([TitForTat2, TitForTat2()], {}, "with no brackets"),
        ([TitForTat2, dilemma.Player], {}, "Player is no agent"),
        ([Still, Still], {}, "seat 1 is for the guardians in pyramid, and still is the hero"),
        ([TitForTat2] * 2, {"nois": 1}, "no setting `nois`. There are: games, rounds"),
        ([TitForTat2] * 2, {"noise": 2}, "`noise` must be a number from 0 to 1"),
        ([TitForTat2] * 2, {"seed": -1}, "a seed is a whole number"),
        ([TitForTat2, (TitForTat2, {"mercy": 5})], {}, "`mercy` must be a number from 0 to 1"),
    ],
)
def test_a_match_that_cannot_be_played_says_why(agents, settings, words):
    with pytest.raises((TypeError, ValueError), match=words):
        play(*agents, **settings)
