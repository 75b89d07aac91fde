import random
from pathlib import Path

import rulebound

ROOT = Path(__file__).parents[2]
GAMES = ["netrunner", "dune"]

TOLL_GATE = """
card toll_gate {
  title "Toll Gate"
  type ice
  faction neutral_corp
  subtypes code_gate
  cost 3
  influence 0
  strength 3
  sub { end_run }
}
"""
TOLL_DECK = "Haas-Bioroid: Precision Design\n30 Toll Gate\n9 Offworld Office\n"

# Playing it asks for any number up to 300, which is more than one page of actions.
WINDFALL = """
card windfall {
  title "Windfall"
  type operation
  faction neutral_corp
  cost 0
  influence 0
  play {
    let amount = choose_number 300
    gain amount credits
  }
}
"""


def played(game="netrunner", moves=10**6, seed=1, asking="discreet"):
    """A game after that many random moves, or at its end."""
    return play_on(rulebound.Game(game, seed, asking), moves, seed)


def play_on(game, moves=10**6, seed=1):
    dice = random.Random(seed)
    while game.seat and moves:
        game.apply(dice.randrange(game.option_count))
        moves -= 1
    return game


def everything(game):
    """All that the seats can be given."""
    by_seat = [
        (game.view(seat), game.information_state(seat), [part.tobytes() for part in game.observe(seat)])
        for seat in game.seats
    ]
    return by_seat, game.options(), game.result
