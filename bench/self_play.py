#!/usr/bin/env python3
"""Times othorro.Batch beside pgx, OpenSpiel and EnvPool, on one core.

    pip install . pgx open_spiel envpool && bench/self_play.py

Each library plays the same random games of classic Othello, all a turn at a time, and gives the observations and the
masks of legal actions after each turn. The actions are chosen beforehand, and the games are cut short of their ends.
"""
import argparse
import os
import statistics
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

import othorro

PLIES = 56

Actions = NDArray[np.int32]  # (plies, games)
Run = Callable[[], object]  # Plays the games, and gives their last masks.


def random_games(count: int) -> Actions:
    batch = othorro.Batch(count * 2, flat=True)
    plies = []
    for _ in range(PLIES):
        plies.append(batch.random_actions(1))
        batch.step(plies[-1])
    return np.ascontiguousarray(np.array(plies)[:, ~batch.terminated][:, :count])


def with_othorro(actions: Actions) -> Run:
    batch = othorro.Batch(actions.shape[1], flat=True)

    def run() -> object:
        batch.reset()
        for turn in actions:
            batch.step(turn)
            _, masks = batch.observation, batch.legal_action_mask
        return masks

    return run


def with_pgx(actions: Actions) -> Run:
    import jax
    import pgx

    game = pgx.make("othello")
    start = jax.vmap(game.init)(jax.random.split(jax.random.key(0), actions.shape[1]))
    step = jax.jit(jax.vmap(game.step))

    def run() -> object:
        state = start
        for turn in actions:
            state = step(state, turn)
            _, masks = np.asarray(state.observation), np.asarray(state.legal_action_mask)
        return masks

    return run


def with_open_spiel(actions: Actions) -> Run:
    import pyspiel

    game = pyspiel.load_game("othello")

    def run() -> object:
        states = [game.new_initial_state() for _ in actions[0]]
        for turn in actions.tolist():
            masks = []
            for state, action in zip(states, turn):
                state.apply_action(action)
                state.observation_tensor()
                masks.append(state.legal_actions_mask())
        return masks

    return run


def with_envpool(actions: Actions) -> Run:
    import envpool

    pool = envpool.make("Othello-v1", env_type="gymnasium", num_envs=actions.shape[1], num_threads=1)

    def run() -> object:
        pool.reset()
        for turn in actions:
            *_, info = pool.step(turn)
        return info["legal_action_mask"]

    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=4096, help="games at once (default 4096)")
    parser.add_argument("--runs", type=int, default=7, help="runs of each library, in turn (default 7)")
    arguments = parser.parse_args()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    actions = random_games(arguments.games)
    runs = {"othorro": with_othorro(actions), "pgx": with_pgx(actions), "OpenSpiel": with_open_spiel(actions),
            "EnvPool": with_envpool(actions)}
    for name, run in runs.items():  # This also leaves JAX's compiling out of the times.
        if not np.array_equal(np.asarray(run(), bool), np.asarray(runs["othorro"]())):
            raise SystemExit(f"self_play: {name} ends with other legal actions")

    rates: dict[str, list[float]] = {name: [] for name in runs}
    for _ in range(arguments.runs):
        for name, run in runs.items():
            start, repeats = time.perf_counter(), 0
            while (seconds := time.perf_counter() - start) < 0.3:
                run()
                repeats += 1
            rates[name].append(repeats * actions.size / seconds / 1e6)

    print("| library | M steps a second | slowest to fastest | Othorro is faster by |\n|---|--:|--:|--:|")
    for name, measured in rates.items():
        median = statistics.median(measured)
        ratio = statistics.median(rates["othorro"]) / median
        print(f"| {name} | {median:.3g} | {min(measured):.3g} to {max(measured):.3g} | {ratio:.0f}× |")


if __name__ == "__main__":
    main()
