"""Plays Connect Four at random in kaggle-environments, and prints its decisions a second."""

import importlib
import multiprocessing
import os
import time

EPISODES_FOR_EACH_CORE = 120

# It says which of its other environments lack a package.
kaggle = importlib.import_module("kaggle_environments")


def play(episodes: int) -> int:
    environment = kaggle.make("connectx")
    decisions = 0
    for _ in range(episodes):
        environment.reset()
        # The first step is the empty board.
        decisions += len(environment.run(["random", "random"])) - 1
    return decisions


def main() -> None:
    cores = len(os.sched_getaffinity(0))
    play(2)
    with multiprocessing.get_context("fork").Pool(cores) as pool:
        started = time.perf_counter()
        decisions = sum(pool.map(play, [EPISODES_FOR_EACH_CORE] * cores))
        print(f"connect-four decisions/s={decisions / (time.perf_counter() - started):.0f}")


if __name__ == "__main__":
    main()
