import pickle

import pytest
from support import ROOT, TOLL_DECK, TOLL_GATE, played

import rulebound


def test_a_designers_card_is_played_and_needs_its_files_only_once(tmp_path):
    (tmp_path / "ice").mkdir()
    card, deck = tmp_path / "ice/toll.card", tmp_path / "deck.txt"
    card.write_text(TOLL_GATE)
    deck.write_text(TOLL_DECK)
    pickled = pickle.dumps(rulebound.Setup(corp=deck, cards=tmp_path))
    card.unlink()
    deck.unlink()
    game = played(pickle.loads(pickled), 30)
    assert "Toll Gate" in game.board("corp")
    assert rulebound.Game.from_record(game.record()).view("corp") == game.view("corp")


def test_cards_keep_their_codes_beside_a_designers(tmp_path):
    (tmp_path / "toll.card").write_text(TOLL_GATE.replace("toll_gate", "aaa_toll_gate"))
    usual, extended = rulebound.Game(seed=1), rulebound.Game(rulebound.Setup(cards=tmp_path), 1)
    assert (usual.observe("corp").observation == extended.observe("corp").observation).all()
    own = rulebound.Game(rulebound.Setup(corp=TOLL_DECK, cards=tmp_path), 1)
    codes = own.layout.codes("piles.card")
    assert len(codes.names) < own.layout.read(own.observe("corp").observation, "piles.card").max() < codes.size


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\n")])
def test_files_are_read_as_people_save_them(tmp_path, encoding, newline):
    def saved(name, text):
        (tmp_path / name).write_text(text, encoding=encoding, newline=newline)
        return tmp_path / name

    deck = saved("my deck.txt", (ROOT / "crates/netrunner/decks/gateway-runner.txt").read_text(encoding="utf-8"))
    game = played(rulebound.Setup(runner=str(deck), cards=saved("toll.card", TOLL_GATE)), 30)
    assert game.view("runner") == played(moves=30).view("runner")
    assert rulebound.Game.load(saved("game.json", game.record())).view("runner") == game.view("runner")


def test_random_decks_follow_the_seed():
    setup = rulebound.Setup(corp="random", runner="random", pool="standard")
    identities = [rulebound.Game(setup, seed).view(None)["corp"]["identity"]["id"] for seed in [0, 0, 1, 2, 3]]
    assert identities[0] == identities[1]
    assert len(set(identities)) > 2


def test_open_lists_make_samples_of_the_real_deck():
    def runner_cards(open_lists):
        game = rulebound.Game(rulebound.Setup(open_lists=open_lists), 1)
        hands = [game.sample("corp", seed).view("runner")["runner"]["hand"]["known"] for seed in range(30)]
        return {card["title"] for hand in hands for card in hand}

    deck = (ROOT / "crates/netrunner/decks/gateway-runner.txt").read_text(encoding="utf-8")
    assert all(title in deck for title in runner_cards(open_lists=True))
    assert not all(title in deck for title in runner_cards(open_lists=False))


def test_dune_takes_rules_and_factions():
    game = rulebound.Game(rulebound.Setup("dune", rules="basic", factions="Fremen, atreides"))
    assert (game.seats, game.view(None)["rules"]) == (("atreides", "fremen"), "basic")
