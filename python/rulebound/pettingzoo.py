"""Both games as PettingZoo environments."""

import random
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ._bot import Bot
from ._checks import MOVE_LIMIT, place_among, whole
from ._game import Asking, Game
from ._menu import ACTIONS, Menu
from ._setup import Setup

__all__ = ["ACTIONS", "RuleboundEnv", "env", "raw_env"]

_RENDER_MODES = ("ansi", "human")
_Observation = Mapping[str, NDArray[Any]]


class RuleboundEnv(AECEnv[str, _Observation, Any]):
    """The agents are the seats that `bots` does not fill. Further keywords are those of `Setup`.

    An observation has `observation`, `action_mask`, and in `options` the features of each action.
    """

    def __init__(
        self,
        game: Setup | str = "netrunner",
        *,
        bots: Mapping[str, str] | None = None,
        asking: Asking = "discreet",
        move_limit: int = MOVE_LIMIT,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        if isinstance(game, Setup) and settings:
            raise ValueError(f"give {', '.join(settings)} to the Setup, or name the game")
        self.setup = game if isinstance(game, Setup) else Setup(game, **settings)
        self.layout = self.setup.layout
        self.metadata = {
            "name": f"rulebound_{self.setup.game}_v{self.layout.version}",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        if render_mode is not None:
            place_among("render mode", render_mode, _RENDER_MODES)
        self.render_mode = render_mode
        seated = dict(zip(self.setup.seats, self.setup.seat_bots(bots), strict=True))
        self.possible_agents = [seat for seat, bot in seated.items() if bot is None]
        if not self.possible_agents:
            raise ValueError("at least one seat must be left without a bot")
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents}
        self._bot_names = {seat: bot for seat, bot in seated.items() if bot is not None}
        self._asking: Asking = asking
        self._move_limit = whole("move_limit", move_limit, 1)
        self._seeds = random.Random()
        self._menu = Menu(Game(self.setup, asking=asking), self._move_limit)

    @property
    def game(self) -> Game:
        """The referee's game, for labels and records. It holds every seat's secrets."""
        return self._menu.game

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeds.seed(whole("seed", seed, 0))
        game = Game(self.setup, self._seeds.getrandbits(64) if seed is None else seed, self._asking)
        self._menu = Menu(game, self._move_limit)
        self._bots = {seat: Bot(name, self._seeds.getrandbits(64)) for seat, name in self._bot_names.items()}
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos = {agent: {} for agent in self.agents}
        self._play_on()

    def step(self, action: int | None) -> None:
        if self._menu.seat is None:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{self.agent_selection} is to act, so the action cannot be None")
        self._menu.take(action)
        self._play_on()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> _Observation:
        return self._menu.observe(agent)

    def render(self) -> str | None:
        """The board as a spectator has it."""
        if self.render_mode == "human":
            print(self.game.board(None))
        return self.game.board(None) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _play_on(self) -> None:
        while (seat := self._menu.seat) in self._bots:
            self._menu.apply(self._bots[seat].choose(self.game))
        result, rewards = self.game.result, self.game.rewards
        finished = result is not None and result.finished
        self.agent_selection = seat or self.agents[0]
        self.rewards = {agent: rewards[agent] for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, finished)
        self.truncations = dict.fromkeys(self.agents, seat is None and not finished)
        self._accumulate_rewards()

    def _new_observation_space(self) -> spaces.Space[Any]:
        limits = np.iinfo(np.int16)
        return spaces.Dict(
            observation=spaces.Box(limits.min, limits.max, (self.layout.size,), np.int16),
            options=spaces.Box(limits.min, limits.max, (ACTIONS, self.layout.option_size), np.int16),
            action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
        )


raw_env = RuleboundEnv


def env(game: Setup | str = "netrunner", **arguments: Any) -> AECEnv[str, _Observation, Any]:
    """A `RuleboundEnv` that refuses calls made out of order."""
    return OrderEnforcingWrapper(RuleboundEnv(game, **arguments))
