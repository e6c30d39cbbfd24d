"""The game as a PettingZoo environment. It needs the extra `pettingzoo`.

"player_0" is Black. An observation has the agent's own discs, then the other side's, and an action mask. Actions are
those of a Batch, so a forced pass must be played. The winner gets a reward of 1 and the loser -1.
"""
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from ._engine import Error
from .position import Position

_AGENTS = {"X": "player_0", "O": "player_1"}

Observation = dict[str, NDArray[np.int8]]


class raw_env(AECEnv[str, Any, Any]):
    """The environment with no wrapper. An illegal action is an Error. `position` is where the game stands."""

    metadata = {"name": "othorro_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}

    def __init__(self, size: int = 8, flat: bool = False, render_mode: str | None = None) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        if render_mode not in (None, "ansi", "human"):
            raise Error(f"render_mode must be None, 'ansi' or 'human', not {render_mode!r}")
        self.render_mode = render_mode
        self.position = self._start = Position(size, flat)
        size = self._start.size
        if self._start.is_over:
            raise Error(f"the {size}x{size} board starts full, so there is no game to play on it")
        self.possible_agents = list(_AGENTS.values())
        self.state_space = spaces.Box(0, 1, (size, size, 3), np.int8)
        self._actions = size * size + 1
        self.action_spaces = {agent: spaces.Discrete(self._actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict({"observation": spaces.Box(0, 1, (size, size, 2), np.int8),
                                "action_mask": spaces.Box(0, 1, (self._actions,), np.int8)})
            for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The game has no chance in it, so the seed changes nothing."""
        self.position = self._start
        self.agents = list(self.possible_agents)
        self.agent_selection = _AGENTS[self.position.side]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._judge()

    def observe(self, agent: str) -> Observation:
        cells = self.position.array * (1 if agent == _AGENTS["X"] else -1)
        mask = np.zeros(self._actions, np.int8)
        if agent == _AGENTS[self.position.side]:
            mask[[self.position.action(move) for move in self.position.moves()]] = 1
        return {"observation": np.stack([cells == 1, cells == -1], axis=-1).astype(np.int8), "action_mask": mask}

    def state(self) -> NDArray[np.int8]:
        """(size, size, 3), the same for both agents: Black's discs, White's, and all ones if White is to move."""
        cells = self.position.array
        white_moves = np.full(cells.shape, self.position.side == "O")
        return np.stack([cells == 1, cells == -1, white_moves], axis=-1).astype(np.int8)

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            return self._was_dead_step(action)
        if action is None:
            raise Error("the game is not over, so the action cannot be None")
        self.position = self.position.play(np.asarray(action).item())
        self.agent_selection = _AGENTS[self.position.side]
        self._judge()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.position, end="\n\n")
        return str(self.position) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _judge(self) -> None:
        winner = self.position.winner
        self.terminations = dict.fromkeys(self.agents, winner is not None)
        self.rewards = {agent: 0 if winner in (None, "draw") else 1 if side == winner else -1
                        for side, agent in _AGENTS.items()}
        self._accumulate_rewards()


def env(size: int = 8, flat: bool = False, render_mode: str | None = None) -> AECEnv[str, Any, Any]:
    """With the wrappers of PettingZoo's own board games: an illegal action loses the game."""
    illegal_loses = wrappers.TerminateIllegalWrapper(raw_env(size, flat, render_mode), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(illegal_loses))
