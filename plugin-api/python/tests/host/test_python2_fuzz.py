"""Seeded fuzzing of the Python 2 converter."""

import random

import pytest
from test_python2 import PROBES

from agon._host.compiler import Compiler
from agon._host.python2 import builtins2, syntax, tokens

PIECES = [
    *"()[]{},:;`'\"\\#\t\n\f=*/.é",
    *("print ", "exec ", "raise ", "except ", "lambda ", "def f", " for ", " in ", "global x"),
    *(">>", "<>", "0", "L", "'''", "ur", "yield", "\n    ", "class A:", " is ", "/=", "import *"),
]


def mutated(dice: random.Random) -> str:
    lines = dice.choice(list(PROBES.values()))[0].splitlines(keepends=True)
    start = dice.choice([0, dice.randrange(len(lines))])
    text = "".join(lines[start : start + dice.randint(1, 5)])
    for _ in range(dice.randint(1, 3)):
        place = dice.randrange(len(text) + 1)
        added = dice.choice(["", dice.choice(PIECES), text[dice.randrange(place + 1) : place][:9]])
        text = text[:place] + added + text[place + dice.choice([0, 0, 1, 4]) :]
    return text


@pytest.mark.parametrize("seed", range(4))
def test_any_text_keeps_its_lines_and_compiles_or_names_one(seed):
    dice, compiled = random.Random(seed), 0
    for _ in range(500):
        text = mutated(dice)
        split = [token for line in tokens.logical_lines(text) for token in line]
        assert "".join(token.gap + token.text for token in split) == text
        assert syntax.respell(text).source.count("\n") == text.count("\n"), text
        _, code, notes = Compiler({"bot.py": text}, "bot.py", dialect=2).result("bot.py")
        assert code or len(notes) == 1
        assert all(1 <= line <= text.count("\n") + 2 for line, _ in notes), text
        compiled += code is not None
    assert 50 < compiled < 450


def expression(dice: random.Random, depth: int) -> tuple[str, str]:
    """Arithmetic on integers, in Python 2 and in Python 3."""
    if depth == 0:
        number = dice.randint(1, 40)
        return dice.choice([f"{number}", f"{number}L", f"0{number:o}"]), str(number)
    (old_left, left), (old_right, right) = expression(dice, depth - 1), expression(dice, depth - 1)
    old, new = dice.choice(
        [
            ("({} / ({} or 1))", "({} // ({} or 1))"),
            ("({} - \n {})", "({} - {})"),
            ("({} <> {})", "({} != {})"),
            ("(None < {} <= {})", "({} <= {})"),
            ("(len(`{} + 0`) * {})", "(len(repr({} + 0)) * {})"),
            ("(lambda (a, b): a - b)(({}, {}))", "({} - {})"),
            ("[x for x in {}, {}][1]", "[{}, {}][1]"),
        ]
    )
    return old.format(old_left, old_right), new.format(left, right)


def test_nested_old_syntax_means_what_its_modern_spelling_does():
    dice = random.Random(0)
    for _ in range(200):
        old, new = expression(dice, 3)
        names = {"__builtins__": {"len": len, **builtins2.NAMES}}
        exec(Compiler({"bot.py": f"value = {old}"}, "bot.py", 2).compile("bot.py")[1], names)
        assert names["value"] == eval(new), old
