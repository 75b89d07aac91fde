"""Importing this registers `rulebound_netrunner` and `rulebound_dune` with OpenSpiel."""

import copy
from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np
import pyspiel

from ._checks import MOVE_LIMIT, whole
from ._game import Game
from ._menu import ACTIONS, Menu
from ._setup import DEFAULTS, Setup

__all__ = ["DuneGame", "NetrunnerGame", "RuleboundState"]

# A game opens with one chance node for each byte of the seed that all its shuffles follow from.
SEED_BYTES = 4
_BYTE_OUTCOMES = [(byte, 1 / 256) for byte in range(256)]


def _game_type(name: str, utility: Any, most_players: int, parameters: dict[str, Any]) -> Any:
    return pyspiel.GameType(
        short_name=f"rulebound_{name}",
        long_name=f"Rulebound {name.title()}",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=utility,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=most_players,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={**parameters, "asking": "discreet", "move_limit": MOVE_LIMIT},
    )


class _RuleboundGame(pyspiel.Game):  # type: ignore[misc]
    TYPE: ClassVar[Any]

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = {**self.TYPE.parameter_specification, **(params or {})}
        setup = self._read_setup(params)
        Game(setup, asking=params["asking"])  # A bad way of asking is refused here, and not at the first deal.
        info = pyspiel.GameInfo(
            num_distinct_actions=ACTIONS,
            max_chance_outcomes=len(_BYTE_OUTCOMES),
            num_players=len(setup.seats),
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0 if self.TYPE.utility == pyspiel.GameType.Utility.ZERO_SUM else None,
            max_game_length=whole("move_limit", params["move_limit"], 1, 2**30),
        )
        super().__init__(self.TYPE, info, params)
        self.setup = setup
        self.asking = params["asking"]

    def new_initial_state(self) -> "RuleboundState":
        return RuleboundState(self)

    def max_chance_nodes_in_history(self) -> int:
        return SEED_BYTES

    def make_py_observer(self, iig_obs_type: Any = None, params: dict[str, Any] | None = None) -> Any:
        if params:
            raise ValueError(f"an observer takes no parameters, but was given {params}")
        # OpenSpiel passes the parameters first when it asks for the default observer.
        if not isinstance(iig_obs_type, pyspiel.IIGObservationType):
            return _ViewObserver(self.setup)
        if not iig_obs_type.public_info or iig_obs_type.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise ValueError("an observation is of all that one player knows, both public and private")
        return _RecallObserver() if iig_obs_type.perfect_recall else _ViewObserver(self.setup)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.get_parameters(),)

    @staticmethod
    def _read_setup(params: dict[str, Any]) -> Setup:
        raise NotImplementedError


class NetrunnerGame(_RuleboundGame):
    """Player 0 is the Corp."""

    TYPE = _game_type(
        "netrunner",
        pyspiel.GameType.Utility.ZERO_SUM,
        most_players=2,
        parameters={name: DEFAULTS["netrunner"][name] for name in ("corp", "runner", "pool")} | {"cards": ""},
    )

    @staticmethod
    def _read_setup(params: dict[str, Any]) -> Setup:
        corp, runner = params["corp"], params["runner"]
        # In OpenSpiel, a game's parameters are common knowledge.
        open_lists = "random" not in (corp, runner)
        return Setup(
            corp=corp, runner=runner, pool=params["pool"], cards=params["cards"] or None, open_lists=open_lists
        )


class DuneGame(_RuleboundGame):
    """`factions` has spaces between the names, since OpenSpiel puts commas between parameters."""

    TYPE = _game_type(
        "dune",
        pyspiel.GameType.Utility.GENERAL_SUM,
        most_players=6,
        parameters={"rules": DEFAULTS["dune"]["rules"], "factions": " ".join(DEFAULTS["dune"]["factions"])},
    )

    @staticmethod
    def _read_setup(params: dict[str, Any]) -> Setup:
        return Setup("dune", rules=params["rules"], factions=params["factions"].replace(",", " "))


class RuleboundState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _RuleboundGame) -> None:
        super().__init__(game)
        self._seed = b""
        self._menu: Menu | None = None

    @property
    def game(self) -> Game | None:
        """The referee's game, once it is dealt."""
        return self._menu.game if self._menu else None

    def current_player(self) -> int:
        if self._menu is None:
            return int(pyspiel.PlayerId.CHANCE)
        seat = self._menu.seat
        return int(pyspiel.PlayerId.TERMINAL) if seat is None else self._menu.game.seats.index(seat)

    def is_terminal(self) -> bool:
        return self._menu is not None and self._menu.seat is None

    def returns(self) -> list[float]:
        return list(self._menu.game.rewards.values()) if self._menu else [0.0] * self.num_players()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [] if self._menu else list(_BYTE_OUTCOMES)

    def resample_from_infostate(self, player_id: int, probability_sampler: Callable[[], float]) -> "RuleboundState":
        """The player's information state is kept. The sample has no `history()`, and the others recall no past."""
        sample = RuleboundState(self.get_game())
        if self._menu is None:
            for _ in self._seed:
                sample.apply_action(min(int(probability_sampler() * 256), 255))
            return sample
        seat = self._seat(player_id)
        sample._menu = copy.copy(self._menu)
        sample._menu.game = self._menu.game.sample(seat, int(probability_sampler() * 2**53))
        if seat != self._menu.seat:
            sample._menu.passed_over = 0
        return sample

    def _legal_actions(self, player: int) -> list[int]:
        return list(range(self._menu.action_count if self._menu else 0))

    def _apply_action(self, action: int) -> None:
        if self._menu:
            self._menu.take(action)
            return
        self._seed += bytes([whole("a chance outcome", action, 0, 255)])
        if len(self._seed) == SEED_BYTES:
            kind = self.get_game()
            game = Game(kind.setup, int.from_bytes(self._seed, "little"), kind.asking)
            self._menu = Menu(game, kind.max_game_length())

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"Seed byte {action}"
        if self._menu and player == self.current_player() and 0 <= action < self._menu.action_count:
            return f"{action}: {self._menu.label(action)}"
        return f"Action {action}"

    def _seat(self, player: int) -> str:
        seats: tuple[str, ...] = self.get_game().setup.seats
        return seats[whole("the player", player, 0, len(seats) - 1)]

    def _describe(self, player: int, text_of: Callable[[Game, str], str]) -> str:
        seat, menu = self._seat(player), self._menu
        if menu is None:
            return f"{seat}\n"
        page = f"passed over {menu.passed_over}\n" if menu.passed_over and seat == menu.seat else ""
        return f"{seat}\n{text_of(menu.game, seat)}{page}"

    def __str__(self) -> str:
        return self._menu.game.open_board() if self._menu else f"Seed bytes {list(self._seed)}"


class _RecallObserver:
    """No tensor of a useful size could hold a whole game."""

    tensor = None

    def __init__(self) -> None:
        self.dict: dict[str, Any] = {}

    def set_from(self, state: RuleboundState, player: int) -> None:
        """There is no tensor to set."""

    def string_from(self, state: RuleboundState, player: int) -> str:
        return state._describe(player, Game.information_state)


class _ViewObserver:
    def __init__(self, setup: Setup) -> None:
        layout = setup.layout
        self.tensor = np.zeros(layout.size + ACTIONS * layout.option_size, np.float32)
        observation, options = np.split(self.tensor, [layout.size])
        self.dict = {"observation": observation, "options": options.reshape(ACTIONS, layout.option_size)}

    def set_from(self, state: RuleboundState, player: int) -> None:
        seen = state._menu.observe(state._seat(player)) if state._menu else {}
        for name, piece in self.dict.items():
            piece[...] = seen.get(name, 0)

    def string_from(self, state: RuleboundState, player: int) -> str:
        return state._describe(player, Game.board)


pyspiel.register_game(NetrunnerGame.TYPE, NetrunnerGame)
pyspiel.register_game(DuneGame.TYPE, DuneGame)
