"""State machines: the order of transitions and hooks, and what the inspector is sent."""

import pytest

import agon
from agon import _abi, dilemma
from agon._abi import _codec, messages


class Dog:
    """A machine whose observation is the set of things that it senses."""

    def __init__(self):
        self.calls, self.records = [], []
        agent = dilemma.Player()
        agent._seat_debug = lambda *record: self.records.append(record)
        self.mood = mood = agon.Machine(agent, "mood")
        for name, inside in [
            ("doze", None),
            ("hunt", None),
            ("stalk", "hunt"),
            ("pounce", "hunt"),
            ("hide", None),
        ]:
            hooks = {hook: self.noting(f"{hook} {name}") for hook in ["enter", "execute", "exit"]}
            mood.state(name, agon.RED, inside=inside, **hooks)
        mood.transition("doze", "hunt", "cat", lambda senses: "cat" in senses)
        mood.transition("stalk", "pounce", "near", lambda senses: "near" in senses)
        mood.transition("hunt", "doze", "tired", lambda senses: "tired" in senses)
        mood.from_any("hide", "thunder", lambda senses: "thunder" in senses)
        mood.resume("hide", "always", lambda senses: True)

    def noting(self, call):
        def hook(senses):
            self.calls.append(call)
            return call

        return hook

    def sense(self, *senses):
        self.calls.clear()
        self.mood.update(senses)
        return ", ".join(self.calls)


def test_parents_are_entered_first_left_last_and_kept_between_their_children():
    dog = Dog()
    assert dog.sense() == "enter doze, execute doze"
    assert dog.sense("cat") == "exit doze, enter hunt, enter stalk, execute hunt, execute stalk"
    assert dog.sense("near") == "exit stalk, enter pounce, execute hunt, execute pounce"
    assert dog.mood.update(()) == "execute pounce"
    assert (dog.mood.is_in("hunt"), dog.mood.previous, dog.mood.age) == (True, "stalk", 2)
    assert dog.sense("tired") == "exit pounce, exit hunt, enter doze, execute doze"


def test_an_outer_transition_wins_over_an_inner_one():
    dog = Dog()
    dog.sense("cat")
    dog.sense("near", "tired")
    assert dog.mood.current == "doze"


def test_an_interruption_holds_while_its_cause_does_and_then_resumes():
    dog = Dog()
    dog.mood.change_to("pounce", ())
    dog.sense("thunder", "tired")
    assert dog.sense("thunder") == "execute hide"
    dog.sense()
    assert dog.mood.current == "pounce"


def test_the_diagram_is_sent_once_and_the_state_in_each_update():
    dog = Dog()
    dog.sense()
    dog.sense("cat")
    assert [kind for kind, _ in dog.records] == [_abi.DIAGRAM, _abi.STATE, _abi.STATE]
    diagram, _ = _codec.read_diagram(dog.records[0][1], 0)
    assert [state.parent for state in diagram.states] == [None, None, 1, 1, None]
    assert [(arrow.from_, arrow.to) for arrow in diagram.transitions[-2:]] == [(None, 4), (4, None)]
    current, _ = _codec.read_current_state(dog.records[2][1], 0)
    assert current == messages.CurrentState("mood", 2, "stalk", agon.RED, 0, 0, 1)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda mood: mood.state("doze"), "declared twice"),
        (lambda mood: mood.state("run", print), "the colour of 'run' comes after its name"),
        (lambda mood: mood.state("run", agon.RED, 5), "must be a function"),
        (lambda mood: mood.transition("doze", "Hunt", "", bool), "no state 'Hunt'.*'hunt'"),
        (lambda mood: mood.transition("doze", "hunt", "now", True), "'now' must be a function"),
        (lambda mood: agon.Machine(dilemma.Player(), "empty").update(0), "no state yet"),
    ],
)
def test_a_mistake_in_a_chart_is_explained(mistake, words):
    with pytest.raises((TypeError, ValueError), match=words):
        mistake(Dog().mood)
