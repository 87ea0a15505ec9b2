"""A seat's random numbers: ChaCha8, which gives the same values as in Rust and C."""

from __future__ import annotations

import struct
from collections.abc import MutableSequence, Sequence
from typing import TypeVar

T = TypeVar("T")

# Python is slow for each operation, but not for each digit. So one integer holds the same word of
# many blocks, each in a lane of 64 bits, and one addition serves them all.
_LANES = 16
_ONES = sum(1 << 64 * lane for lane in range(_LANES))
_LANE_NUMBERS = sum(lane << 64 * lane for lane in range(_LANES))
_LOW_HALVES = 0xFFFFFFFF * _ONES
_UNPACK_LANES = struct.Struct(f"<{_LANES}Q").unpack

_COLUMNS = [(0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15)]
_DIAGONALS = [(0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14)]
# Each step adds its second word to its first, mixes the sum into the third, and rotates that.
_STEPS = [
    step
    for a, b, c, d in (_COLUMNS + _DIAGONALS) * 4
    for step in [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)]
]


def _blocks(key: bytes, first: int) -> list[int]:
    """The 64-bit values of as many blocks as there are lanes."""
    start = [word * _ONES for word in struct.unpack("<12I", b"expand 32-byte k" + key)]
    counters = first * _ONES + _LANE_NUMBERS
    start += [counters & _LOW_HALVES, counters >> 32 & _LOW_HALVES, 0, 0]
    words = start.copy()
    for total, added, mixed, rotation in _STEPS:
        words[total] = (words[total] + words[added]) & _LOW_HALVES
        shifted = (words[mixed] ^ words[total]) << rotation
        words[mixed] = (shifted | shifted >> 32) & _LOW_HALVES
    words = [(word + before) & _LOW_HALVES for word, before in zip(words, start)]
    pairs = [low | high << 32 for low, high in zip(words[::2], words[1::2])]
    lanes = [_UNPACK_LANES(pair.to_bytes(8 * _LANES, "little")) for pair in pairs]
    return [value for block in zip(*lanes) for value in block]


class Random:
    """Random numbers that are the same whenever the match's seed is."""

    def __init__(self, key: bytes) -> None:
        self._key = key
        self._blocks_made = 0
        self._unused: list[int] = []

    def bits(self) -> int:
        """64 random bits."""
        if not self._unused:
            self._unused = _blocks(self._key, self._blocks_made)[::-1]
            self._blocks_made += _LANES
        return self._unused.pop()

    def unit(self) -> float:
        """A number from 0 up to, but not including, 1."""
        return (self.bits() >> 11) / 2**53

    def chance(self, probability: float) -> bool:
        """True with this probability: `chance(0.25)` is true one time in four."""
        return self.unit() < probability

    def between(self, low: float, high: float) -> float:
        """A number from `low` up to `high`."""
        return low + (high - low) * self.unit()

    def below(self, count: int) -> int:
        """A whole number from 0 to `count - 1`."""
        return self.bits() * int(count) >> 64

    def integer(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + self.below(max(high - low + 1, 0))

    def pick(self, items: Sequence[T]) -> T:
        """One of the items. There must be at least one."""
        if len(items) == 0:
            raise IndexError("there is nothing to pick from: the list is empty")
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[T]) -> None:
        """Puts a list in a random order."""
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
