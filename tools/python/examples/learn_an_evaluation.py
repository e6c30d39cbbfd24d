"""Learns an evaluation for the 8x8 torus, and plays it against the specification's. It takes under a minute."""
import numpy as np
from numpy.typing import NDArray

import othorro

POSITIONS = 100_000
DIRECTIONS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


def random_positions(random: np.random.Generator) -> othorro.Batch:
    """Random games, each stopped at a random ply."""
    games = othorro.Batch(POSITIONS)
    last_plies = random.integers(4, 60, POSITIONS)
    positions: list[othorro.Position] = []
    for ply in range(60):
        positions += (games[board] for board in np.flatnonzero(last_plies == ply))
        games.step(games.random_actions(random))
    return othorro.Batch.from_positions(positions)


def features(boards: NDArray[np.int8]) -> NDArray[np.float64]:
    """A constant, and each side's discs and frontier. A torus has no corner, so no square is better than another."""
    near_empty = np.any([np.roll(boards == 0, step, axis=(1, 2)) for step in DIRECTIONS], axis=0)
    counts = [(squares & (boards == side)).sum(axis=(1, 2)) for side in (1, -1) for squares in (True, near_empty)]
    return np.column_stack([np.ones(len(boards)), *counts])


def empties(boards: NDArray[np.int8]) -> NDArray[np.intp]:
    return np.asarray((boards == 0).sum(axis=(1, 2)))


def main() -> None:
    # Label: the engine's own forecast of each position's final score, two plies deep, in eighths of a disc.
    batch = random_positions(np.random.default_rng(1))
    discs = batch.search(2, evaluation="learned").value / 8

    # Fit: least squares, from the side of the player to move. Each number of empty squares has its own weights,
    # because it says who will have the last move.
    planes = batch.observation.astype(np.int8)
    boards = planes[..., 0] - planes[..., 1]
    x, stages = features(boards), empties(boards)
    weights = np.zeros((65, x.shape[1]))
    weights[0] = 0, 1, 0, -1, 0  # A full board is worth its score.
    for stage in np.unique(stages):
        weights[stage] = np.linalg.lstsq(x[stages == stage], discs[stages == stage], rcond=None)[0]
    error = np.std(discs - (x * weights[stages]).sum(axis=1))
    print(f"labelled {len(batch)} positions; the model's error is {error:.1f} discs")

    def evaluate(leaves: NDArray[np.int8], to_move: NDArray[np.bool_]) -> NDArray[np.float64]:
        """The leaves are seen from the root player's side, and the weights are for the side to move."""
        sign = np.where(to_move, 1, -1).astype(np.int8)
        return np.asarray(sign * (features(leaves * sign[:, None, None]) * weights[empties(leaves)]).sum(axis=1))

    # Play: both sides search equally deep. The last mover nearly always wins, so look at the discs a game.
    players = {"model": othorro.Searcher(2, othorro.Batched(evaluate, scale=100)), "specification": othorro.Searcher(2)}
    print(othorro.tournament(players, games=100))


if __name__ == "__main__":
    main()
