"""Learns an evaluation for classic Othello, and plays it against the specification's. It takes under a minute."""
import numpy as np
from numpy.typing import NDArray

import othorro

POSITIONS = 100_000


def random_positions(random: np.random.Generator) -> othorro.Batch:
    """Random games, each stopped at a random ply."""
    games = othorro.Batch(POSITIONS, flat=True)
    last_plies = random.integers(4, 58, POSITIONS)
    positions: list[othorro.Position] = []
    for ply in range(58):
        positions += (games[board] for board in np.flatnonzero(last_plies == ply))
        games.step(games.random_actions(random))
    return othorro.Batch.from_positions(positions)


def features(boards: NDArray[np.int8]) -> NDArray[np.float32]:
    """For each square: whose disc it has, whose if it touches an empty square, and the first again, times the stage."""
    empty = np.pad(boards == 0, ((0, 0), (1, 1), (1, 1)))
    in_rows = empty[:, :, :-2] | empty[:, :, 1:-1] | empty[:, :, 2:]
    near_empty = in_rows[:, :-2] | in_rows[:, 1:-1] | in_rows[:, 2:]
    stage = (boards != 0).mean(axis=(1, 2), keepdims=True)
    return np.stack([boards, boards * near_empty, boards * stage], axis=1, dtype=np.float32).reshape(len(boards), -1)


def main() -> None:
    # Label: the engine's own forecast of each position's final score, four plies deep, in eighths of a disc.
    batch = random_positions(np.random.default_rng(1))
    discs = batch.search(4, evaluation="learned").value / 8

    # Fit: ridge regression, from the side of the player to move.
    planes = batch.observation.astype(np.int8)
    x = features(planes[..., 0] - planes[..., 1]).astype(np.float64)
    weights = np.linalg.solve(x.T @ x + np.eye(x.shape[1]), x.T @ discs)
    print(f"labelled {len(batch)} positions; the model explains {1 - np.var(discs - x @ weights) / np.var(discs):.0%} "
          "of their variance")

    # Play: both sides search equally deep.
    model = othorro.Batched(lambda boards, to_move: features(boards) @ weights, scale=100)
    players = {"model": othorro.Searcher(3, model), "specification": othorro.Searcher(3)}
    print(othorro.tournament(players, flat=True, games=100))


if __name__ == "__main__":
    main()
