"""Python 2 files do what Python 2 does, or say where they may not.

Each probe in python2_probes.txt is followed by what Python 2.7 printed for it. To record that
again: `PYTHONPATH=. python tests/host/test_python2.py PATH/TO/python2.7`.
"""

import subprocess
import sys
from pathlib import Path

import pytest
from seat import loaded

PROBES_FILE = Path(__file__).with_name("python2_probes.txt")
PRINTS = "--- prints\n"


def read_probes() -> dict[str, tuple[str, str]]:
    probes = {}
    for block in PROBES_FILE.read_text().split("=== ")[1:]:
        name, _, rest = block.partition("\n")
        source, _, printed = rest.partition(PRINTS)
        probes[name] = (source, printed)
    return probes


PROBES = read_probes()
HALVES = "def move(my_history, theirs, a, b):\n    return 'b' if 1 / 2 == 0 else 'c'\n"


def dialect_of(source: str, python: str = "auto", **siblings: str) -> int:
    """Of a file that ends by taking if its division is Python 2's."""
    with loaded(f"{source}\n{HALVES}", **siblings) as seat:
        played = seat.create(python=python).play("c")
        assert seat.faults == []
    return {"d": 2, "c": 3}[played]


@pytest.mark.parametrize("name", PROBES)
def test_a_probe_prints_what_python_2_printed(name, capsys):
    source, printed = PROBES[name]
    with loaded("# agon: python 2\n" + source) as seat:
        assert seat.faults == []
    assert capsys.readouterr().out == printed


@pytest.mark.parametrize(
    ("source", "dialect"),
    [
        ("", 3),
        ("print('both')", 3),
        ("print 'old'", 2),
        ("if 1:\n\tx = 1\n        y = 2", 2),
        ("for _ in xrange(2): pass", 2),
        ("{}.has_key(1)", 2),
        ("import Queue", 2),
        ("from functools import reduce\nreduce", 3),
        ("long = 3\nlong", 3),
        ("try: xrange\nexcept NameError: pass", 3),
        ("# agon: python 2", 2),
        ("class Base(PDBot): pass", 2),
        ("class Base(PDBot): pass\n# agon: python 3", 3),
        ("class Base(PDBot): name = f'{1}'", 3),
        ("class Base(PDBot): print(1, end='')", 3),
        ("class Base(PDBot):\n  def __init__(self): super().__init__()", 3),
        ("class Base(PDBot):\n  def f(self, a: int): pass", 3),
    ],
)
def test_the_dialect_is_told_from_the_file(source, dialect):
    assert dialect_of(source) == dialect


def test_the_parameter_sets_the_dialect_with_no_edit():
    assert dialect_of("", python="2") == 2
    assert dialect_of("class Base(PDBot): pass", python="3") == 3


def test_a_sibling_follows_the_entry_unless_it_cannot():
    check = "import helper\nassert helper.half == {}"
    assert dialect_of("print 1\n" + check.format(0), helper="half = 1 / 2") == 2
    assert dialect_of(check.format(0.5), helper="half = 1 / 2") == 3
    assert dialect_of(check.format(0), helper="print 1\nhalf = 1 / 2") == 3


def test_a_package_imports_its_own_modules_without_a_dot():
    source = "print 1\nimport kit\nassert kit.inner.x"
    assert dialect_of(source, kit__init="import inner", kit__inner="x = 1") == 2


def test_arrays_of_integers_divide_as_integers():
    source = """
import numpy
a = b = numpy.array([7, 9])
print a
assert (a / 2).tolist() == [3, 4] and a.sum() / 3 == 5 and a.mean() / 16 == 0.5
a /= 2
a[:1] /= 2
assert b.tolist() == [1, 4] and (a > 2).tolist() == [False, True]
"""
    assert dialect_of(source) == 2


def test_an_error_is_shown_on_its_own_line_as_it_was_written(capsys):
    source = "def f((a,\n    b)):\n  print a, \\\n    b\n  print `a` <> 1 / 0\nf((1, 2))"
    with loaded(source) as seat:
        assert seat.faults[0].startswith("bot.py, line 5: ZeroDivisionError")
    assert "\n    print `a` <> 1 / 0\n" in capsys.readouterr().err


def test_lines_that_may_differ_are_named():
    source = """\
table = {'a': 1}; seen = set(); plays = []
for key in table: pass  # order
best = max(table, key=table.get)  # order
first = table.keys()[0]  # order
names = [name for name, _ in table.iteritems()]  # order
total = sum(table.values()) + max(table.values()) + sum(table[key] for key in table)
for key in sorted(table): print key in table.keys(), len(table)
for play in plays: pass
same = best is 'give 2'  # is
same = best is 'c' or total is 0 or best is None
print hash('a')  # hash
def f(): exec 'x = 1'  # exec
def g(): return [y for y in [z for z in 'a']], z  # leak
def h(): return seen.pop(), plays.pop()  # order
"""
    with loaded(source + HALVES) as seat:
        assert seat.names() == ["bot"]
    marked = [number for number, line in enumerate(source.splitlines(), 1) if "#" in line]
    places = [warning.partition(":")[0] for warning in seat.warnings]
    assert places == [f"bot.py, line {number}" for number in marked]
    assert seat.warnings[0].endswith("a dict or a set, whose order is not Python 2's")


def test_a_file_for_either_dialect_is_told_where_that_matters():
    with loaded("a = 1 / 2.0 + float(1) / 2\n" + HALVES) as seat:
        seat.describe()
    assert [warning[:40] for warning in seat.warnings] == [
        "bot.py, line 3: `/` keeps the fraction h"
    ]
    for settled in ("# agon: python 3", "from __future__ import division", "f''"):
        with loaded(f"{settled}\n{HALVES}") as seat:
            assert (seat.names(), seat.warnings) == (["bot"], [])


def test_a_long_chain_of_branches_converts():
    branches = "".join(f"elif x < {number} / 2: print {number}\n" for number in range(600))
    assert dialect_of(f"x = 0\nif x: pass\n{branches}") == 2


if __name__ == "__main__":
    blocks = []
    for name, (source, _) in PROBES.items():
        printed = subprocess.check_output([sys.argv[1], "-Wignore", "-c", source], text=True)
        blocks.append(f"=== {name}\n{source}{PRINTS}{printed}")
    PROBES_FILE.write_text("".join(blocks))
