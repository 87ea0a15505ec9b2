"""The functions of `random` that drew differently in Python 2, where each scaled `random()`."""

from __future__ import annotations

import functools
import math
import random
from typing import Any

# Past this width a float has too few bits, and Python 2 drew whole bits as Python 3 does.
_WIDEST_SCALED = 2**53


def _below(source: random.Random, limit: int) -> int:
    if limit >= _WIDEST_SCALED:
        return random.Random.randrange(source, limit)
    return int(source.random() * limit)


def _randrange(source: random.Random, start: Any, stop: Any = None, step: Any = 1) -> int:
    bounds = (0, start, step) if stop is None else (start, stop, step)
    if any(int(bound) != bound for bound in bounds):
        raise ValueError("non-integer argument for randrange()")
    values = range(*map(int, bounds))
    if not values:
        raise ValueError("empty range for randrange()")
    count = (values[-1] - values[0]) // values.step + 1
    return values[_below(source, count)]


def _randint(source: random.Random, a: Any, b: Any) -> int:
    return _randrange(source, a, b + 1)


def _choice(source: random.Random, seq: Any) -> Any:
    return seq[_below(source, len(seq))]


def _shuffle(source: random.Random, x: Any) -> None:
    for last in range(len(x) - 1, 0, -1):
        other = _below(source, last + 1)
        x[last], x[other] = x[other], x[last]


def _sample(source: random.Random, population: Any, k: int) -> list[Any]:
    size = len(population)
    if not 0 <= k <= size:
        raise ValueError("sample larger than population")
    # Python 2 drew again on a repeat if the population was large, and otherwise kept a pool.
    largest_pool = 21 + (4 ** math.ceil(math.log(k * 3, 4)) if k > 5 else 0)
    if size > largest_pool and not hasattr(population, "keys"):
        values = population if hasattr(population, "__getitem__") else list(population)
        chosen: dict[int, None] = {}
        while len(chosen) < k:
            chosen[_below(source, size)] = None
        return [values[place] for place in chosen]
    pool, drawn = list(population), []
    for _ in range(k):
        place = _below(source, len(pool))
        drawn.append(pool[place])
        pool[place] = pool[-1]
        pool.pop()
    return drawn


_METHODS: dict[str, Any] = {
    "choice": _choice,
    "randint": _randint,
    "randrange": _randrange,
    "sample": _sample,
    "shuffle": _shuffle,
}
_SHARED = random.random.__self__  # type: ignore[attr-defined]

NAMES: dict[str, object] = {
    "Random": type("Random", (random.Random,), dict(_METHODS)),
    **{name: functools.partial(method, _SHARED) for name, method in _METHODS.items()},
}
