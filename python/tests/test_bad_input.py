import contextlib
import json
import random
import re

import numpy as np
import pytest
from support import GAMES, TOLL_GATE, everything, played

import rulebound
from rulebound import Batch, Bot, Game, Setup, simulate

CASES = [
    (lambda: Game("chess"), ValueError, "no game 'chess'; choose from netrunner, dune"),
    (lambda: Game(seed=-1), ValueError, "seed must be from 0"),
    (lambda: Game(seed=2**64), ValueError, "seed must be from 0"),
    (lambda: Game(seed=1.5), TypeError, "seed must be a whole number"),
    (lambda: Game(asking="never"), ValueError, "choose from discreet, choices_only"),
    (lambda: Game().apply(2), ValueError, "no option 2; the last is 1"),
    (lambda: Game().apply(-1), ValueError, "index must be from 0"),
    (lambda: Game().quote("pass"), TypeError, "whole number"),
    (lambda: Game().view("fremen"), ValueError, "no seat 'fremen'; choose from corp, runner"),
    (lambda: Game().sample(None), ValueError, "no seat None"),
    (lambda: Game().layout.read(np.zeros(3), "game.turn"), ValueError, "last axis"),
    (lambda: Game().layout.read(np.zeros(3), "players.money"), ValueError, "players.credits"),
    (lambda: Game().layout.codes("game.turn"), ValueError, "has no codes"),
    (lambda: Game.from_record("{"), ValueError, "cut short"),
    (lambda: Game.from_record(b"{}"), TypeError, "a record is text"),
    (lambda: Game.load("missing.json"), FileNotFoundError, "missing.json"),
    (lambda: Setup(corp="missing.txt"), ValueError, "missing.txt: no such file, and the built-in decks are"),
    (lambda: Setup(corp="gateway-runner"), ValueError, "a Runner deck, given for the Corp"),
    (lambda: Setup(corp="Haas-Bioroid: Precision Design\n3 Hedge Fnud\n"), ValueError, "deck:2"),
    (lambda: Setup(corp=7), TypeError, "a deck is a name"),
    (lambda: Setup(pool="modern"), ValueError, "no pool `modern`"),
    (lambda: Setup(rules="basic"), ValueError, "netrunner has no setting 'rules'"),
    (lambda: Setup("dune", rules="easy"), ValueError, "basic or advanced"),
    (lambda: Setup("dune", factions=["fremen"]), ValueError, "two to six"),
    (lambda: Setup("dune", factions=["fremen", "vulcans"]), ValueError, "no faction `vulcans`"),
    (lambda: Bot("deep-blue").choose(Game()), ValueError, 'no bot "deep-blue"'),
    (lambda: Bot().choose(played()), ValueError, "the game is over"),
    (lambda: Bot().choose(None), TypeError, "in a Game"),
    (lambda: simulate(bots={"corp": "deep-blue"}), ValueError, "no bot 'deep-blue'"),
    (lambda: simulate(bots=["random"]), TypeError, "map seats"),
    (lambda: simulate(games=-1), ValueError, "games must be from 0"),
    (lambda: simulate(threads=10**6), ValueError, "threads must be from 1"),
    (lambda: rulebound.merge_reports([{**simulate(games=1), "games": 5}]), ValueError, "do not add up"),
    (lambda: Batch(size=10**12), ValueError, "size must be from 1"),
    (lambda: Batch(size=1).step([0]), RuntimeError, "must be reset"),
    (lambda: Batch(bots={"corp": "random", "runner": "random"}).reset(), ValueError, "without a bot"),
    (lambda: Batch(bots={"corp": "random"}, move_limit=1).reset(), ValueError, "games in a row ended"),
]


@pytest.mark.parametrize(("call", "error", "words"), CASES, ids=[words for _, _, words in CASES])
def test_the_error_names_the_cause(call, error, words):
    with pytest.raises(error, match=re.escape(words)):
        call()


def test_a_bad_card_is_reported_at_its_line(tmp_path):
    with pytest.raises(ValueError, match=r"no \.card file"):
        Setup(cards=tmp_path)
    (tmp_path / "toll.card").write_text(TOLL_GATE.replace("end_run", "end_the_run"))
    with pytest.raises(ValueError, match=r"toll\.card:10:.*did you mean `end_run`"):
        Setup(cards=tmp_path)


def test_an_edited_record_is_refused_at_its_line():
    with pytest.raises(ValueError, match=r"line \d+: the record does not replay at entry 0"):
        Game.from_record(played(moves=9).record().replace("draws", "drops"))


def restored(state):
    game = Game.__new__(Game)
    game.__setstate__(state)
    return game


def test_an_edited_pickle_is_refused():
    version, (setup, seed, discreet), trail = played(moves=30).__getstate__()
    start, edited = (setup, seed, discreet), json.loads(trail)
    for state, words in [
        (("0.0.1", start, trail), "release 0.0.1 wrote it"),
        ((version, (setup, seed + 1, discreet), trail), "no option|another position"),
        ((version, (setup, -1, discreet), trail), ""),
        ((version, (None, seed, discreet), trail), ""),
        ((version, start, json.dumps({**edited, "steps": edited["steps"][:9]})), "another position"),
        ((version, start, json.dumps({**edited, "steps": [999]})), "no option 999"),
        ((version, start, json.dumps({**edited, "steps": [{"seat": 200, "seed": 1}]})), ""),
        (None, ""),
    ]:
        with pytest.raises(ValueError, match=f"cannot be restored: .*({words})"):
            restored(state)


@pytest.mark.parametrize("name", GAMES)
def test_damage_to_stored_text_never_panics(name):
    def damaged(text):
        place = dice.randrange(len(text))
        return text[:place] + dice.choice(["", "9", "99999", "-", '"', "[", "x"]) + text[place + 1 :]

    game, dice, refused = played(name, 25), random.Random(1), 0
    record, (version, start, trail) = game.record(), game.__getstate__()
    attempts = [
        lambda: everything(Game.from_record(damaged(record))),
        lambda: everything(restored((version, start, damaged(trail)))),
        lambda: Setup.__new__(Setup).__setstate__(damaged(start[0].__getstate__())),
    ]
    for attempt in attempts * 40:
        refused += 1
        # A panic is no ValueError.
        with contextlib.suppress(ValueError):
            attempt()
            refused -= 1
    assert refused > 60
