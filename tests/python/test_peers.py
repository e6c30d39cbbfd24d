"""Whole random games of classic Othello, beside other libraries' rules; and PettingZoo's own tests."""

import jax
import numpy as np
import pettingzoo.test
import pgx
import pyspiel
import pytest

import othorro.pettingzoo
from conftest import refused

GAMES = 500


def steps():
    """Yields a batch before each step, with the actions that it is about to play, and once more at the end."""
    batch, passes = othorro.Batch(GAMES, flat=True), 0
    while not batch.terminated.all():
        actions = batch.random_actions(1)
        passes += batch.legal_action_mask[:, 64].sum()
        yield batch, actions
        batch.step(actions)
    yield batch, None
    assert passes > 0


def test_open_spiel():
    states = [pyspiel.load_game("othello").new_initial_state() for _ in range(GAMES)]
    for batch, actions in steps():
        assert batch.terminated.tolist() == [state.is_terminal() for state in states]
        for board, (state, discs, mask, mover) in enumerate(
            zip(states, batch.observation, batch.legal_action_mask, batch.current_player)
        ):
            assert np.flatnonzero(mask).tolist() == state.legal_actions()
            assert (np.reshape(state.observation_tensor(mover), (3, 8, 8))[1:] == discs.transpose(2, 0, 1)).all()
            if not state.is_terminal():
                assert state.current_player() == mover
                state.apply_action(actions[board])
    assert np.sign(batch.score).tolist() == [state.returns()[0] for state in states]


def test_pgx():
    """Where neither side can move on a board with empty squares, pgx plays two passes before it ends the game."""
    game = pgx.make("othello")
    state = jax.vmap(game.init)(jax.random.split(jax.random.key(0), GAMES))
    step, black, rewards = jax.jit(jax.vmap(game.step)), np.array(state.current_player), 0
    for batch, actions in steps():
        going = ~batch.terminated
        assert not np.array(state.terminated)[going].any()
        assert (np.array(state.observation) == batch.observation)[going].all()
        assert (np.array(state.legal_action_mask) == batch.legal_action_mask)[going].all()
        for turn in [actions] if going.any() else [np.full(GAMES, 64, np.int32)] * 2:
            state = step(state, turn)
            rewards += np.array(state.rewards)[np.arange(GAMES), black]
    assert state.terminated.all() and (rewards == np.sign(batch.score)).all()


@pytest.mark.filterwarnings("ignore:Observation")  # It advises against the dicts that its own board games give.
@pytest.mark.parametrize("size, flat", [(8, True), (8, False), (5, False)])
def test_pettingzoos_own_tests(size, flat):
    pettingzoo.test.api_test(othorro.pettingzoo.env(size, flat), num_cycles=200)
    pettingzoo.test.seed_test(lambda: othorro.pettingzoo.env(size, flat))


def test_the_environment_plays_as_a_batch_does():
    for seed in range(20):
        game, batch, rewards = othorro.pettingzoo.env(6, flat=True), othorro.Batch(1, 6, flat=True), {}
        game.reset()
        for agent in game.agent_iter():
            seen, rewards[agent], over, _, _ = game.last()
            assert over == batch.terminated[0] and (seen["action_mask"] == batch.legal_action_mask[0]).all()
            if not over:
                assert (
                    agent == f"player_{batch.current_player[0]}" and (seen["observation"] == batch.observation[0]).all()
                )
            actions = batch.random_actions(seed)
            game.step(None if over else actions[0])
            batch.step(actions)
        assert rewards == {"player_0": np.sign(batch.score[0]), "player_1": -np.sign(batch.score[0])}


def test_the_environments_size():
    game = othorro.pettingzoo.env(np.uint8(16))
    assert game.action_space("player_0").n == 257
    with refused("starts full"):
        othorro.pettingzoo.env(2)


def test_the_state_is_the_same_for_both_agents():
    game = othorro.pettingzoo.env(4)
    game.reset()
    game.step(2)
    black, white, white_moves = game.state().transpose(2, 0, 1)
    assert (black - white == othorro.Position(4).play(2).array).all() and white_moves.all()
    assert game.state_space.contains(game.state())


def test_an_illegal_action():
    game, raw = othorro.pettingzoo.env(), othorro.pettingzoo.raw_env(render_mode="ansi")
    game.reset()
    game.step(0)
    assert all(game.terminations.values()) and game.rewards["player_0"] == -1
    raw.reset()
    with refused("taken"):
        raw.step(0)
    assert raw.render() == str(othorro.Position())
