"""Times Axelrod on the dilemma tournament of `speed.rs`, and prints a line for each run.

The one argument, for a quick trial, is the number of games that each pair plays.
"""

import importlib
import multiprocessing
import os
import sys
import time
from typing import Any
from unittest.mock import MagicMock

GAMES = 10
ROUNDS = 200
NOISE = 0.01

# Axelrod's classes for the bundled classics, apart from `generous-tit-for-tat`.
CLASSICS = [
    "Alternator",
    "Bully",
    "ContriteTitForTat",
    "Cooperator",
    "Defector",
    "FirstByJoss",
    "GoByMajority",
    "Gradual",
    "Grudger",
    "Handshake",
    "HardGoByMajority",
    "HardProber",
    "OmegaTFT",
    "Prober",
    "Random",
    "SoftGrudger",
    "SuspiciousTitForTat",
    "TitFor2Tats",
    "TitForTat",
    "TwoTitsForTat",
    "WinStayLoseShift",
    "ZDExtort2",
    "ZDGTFT2",
]


def import_axelrod() -> Any:
    """Axelrod imports torch for a strategy that does not play here, so it is given a dummy."""
    # scipy would take the dummy for the real thing.
    importlib.import_module("scipy.stats")
    torch = MagicMock()
    torch.nn.Module = object
    sys.modules["torch"] = torch
    try:
        return importlib.import_module("axelrod")
    finally:
        del sys.modules["torch"]


def seconds_to_play(axelrod: Any, games: int, processes: int) -> float:
    players = [getattr(axelrod, name)() for name in CLASSICS]
    # Left to itself, it forgives as if the payoffs were Axelrod's default ones.
    players.append(axelrod.GTFT(p=0.5))
    payoffs = axelrod.Game(r=2, s=0, t=3, p=1)

    started = time.perf_counter()
    tournament = axelrod.Tournament(
        players, game=payoffs, turns=ROUNDS, repetitions=games, noise=NOISE, seed=1
    )
    # Axelrod takes 1 to mean a worker for each core, and `None` to mean no workers.
    tournament.play(processes=processes if processes > 1 else None, progress_bar=False)
    seconds = time.perf_counter() - started

    pairs = len(players) * (len(players) + 1) // 2
    if tournament.num_interactions != pairs * games:
        sys.exit(f"Axelrod played {tournament.num_interactions} games, not {pairs * games}")
    return seconds


def main() -> None:
    games = int(sys.argv[1]) if len(sys.argv) > 1 else GAMES
    axelrod = import_axelrod()
    # Axelrod chooses to spawn its workers, which then spend seconds importing it again.
    multiprocessing.set_start_method("fork", force=True)
    cores = len(os.sched_getaffinity(0))
    for processes in (1, cores, cores, cores):
        seconds = seconds_to_play(axelrod, games, processes)
        print(f"full wall={seconds:.2f}s processes={processes}", flush=True)


if __name__ == "__main__":
    main()
