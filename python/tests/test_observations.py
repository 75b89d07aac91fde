"""Reads observations by name, and compares them with the views that they are made from."""

from collections import Counter

import numpy as np
from support import play_on

import rulebound


def decisions(name, seeds, most):
    for seed in seeds:
        game = rulebound.Game(name, seed, "choices_only")
        for move in range(most):
            if game.seat:
                yield game, game.view(game.seat), *game.observe(game.seat)
            play_on(game, 1, move)


def names(layout, array, column):
    return [layout.codes(column).name(code) for code in np.ravel(layout.read(array, column))]


def test_netrunner_numbers_say_what_the_view_does():
    for game, view, observation, options in decisions("netrunner", range(3), 200):
        layout, sides = game.layout, [view["corp"], view["runner"]]
        assert layout.read(observation, "players.credits").tolist() == [side["credits"] for side in sides]
        assert layout.read(observation, "players.deck").tolist() == [side["deck"]["count"] for side in sides]
        assert names(layout, observation, "game.question") == [view["prompt"]["question"]]
        assert names(layout, observation, "game.run_phase") == [view["run"] and view["run"]["phase"]]

        table = list(zip(*(names(layout, observation, f"table.{it}") for it in ("place", "card")), strict=True))
        ice = [card.get("id") for server in view["servers"] for card in server["ice"]]
        assert [card for place, card in table if place == "ice"] == ice

        piles = [names(layout, observation, "piles.card"), names(layout, observation, "piles.zone")]
        copies = zip(*piles, layout.read(observation, "piles.copies"), strict=True)
        in_hq = {card: count for card, zone, count in copies if zone == "hq"}
        assert in_hq == Counter(card["id"] for card in view["corp"]["hand"]["known"])

        quotes = [game.quote(option) for option in game.options()]
        assert layout.read(options, "option.credits").tolist() == [quote["credits"] for quote in quotes]
        cards, rows = names(layout, options, "option.card"), layout.read(options, "option.row")
        for quote, card, row in zip(quotes, cards, rows, strict=True):
            assert quote["card"] is None or quote["card"]["id"] == card
            assert row == 0 or table[row - 1][1] == card


def test_dune_numbers_say_what_the_view_does():
    for game, view, observation, options in decisions("dune", [1], 700):
        layout, players = game.layout, {player["faction"]: player for player in view["players"]}
        secrets, seated = players[game.seat]["secrets"], names(layout, observation, "players.faction")
        assert (seated[0], set(seated)) == (game.seat, set(players))
        assert layout.read(observation, "game.spice") == secrets["spice"]
        assert names(layout, observation, "game.phase") == [view["phase"]]
        assert names(layout, observation, "decision.kind") == [view["decision"]["kind"]]

        cards, held = layout.codes("option.card"), layout.read(observation, "cards.held")
        assert {cards.name(row + 1): held[row] for row in held.nonzero()[0]} == Counter(secrets["hand"])

        locations = layout.codes("option.location")
        for faction, forces in zip(seated, layout.read(observation, "forces.ordinary"), strict=True):
            groups = {group["location"]: group["forces"]["ordinary"] for group in players[faction]["groups"]}
            placed = {locations.name(row + 1): forces[row] for row in forces.nonzero()[0]}
            assert placed == {location: count for location, count in groups.items() if count}

        meanings = [option.meaning for option in game.options()]
        assert names(layout, options, "option.kind") == [meaning["kind"] for meaning in meanings]
        amounts, places = layout.read(options, "option.amount"), names(layout, options, "option.location")
        for meaning, amount, place in zip(meanings, amounts, places, strict=True):
            assert meaning["kind"] != "bid" or meaning["of"] == amount
            assert meaning["kind"] != "location" or meaning["of"] == place


def test_the_columns_cover_each_number_once():
    for layout in (rulebound.Setup(name).layout for name in ("netrunner", "dune")):
        places = np.arange(layout.size)
        read = [layout.read(places, name).ravel() for name in layout.columns if not name.startswith("option.")]
        assert sorted(np.concatenate(read)) == places.tolist()


def test_the_tokens_of_the_expansions_are_extras():
    tokens = 0
    setup = rulebound.Setup("dune", factions=["ecaz", "moritani", "richese"])
    for game, view, observation, _ in decisions(setup, range(4), 200):
        rows = zip(
            *(names(game.layout, observation, f"extras.{it}") for it in ("kind", "territory", "faction")), strict=True
        )
        ambassadors = [[territory, faction] for kind, territory, faction in rows if kind == "ambassadors"]
        assert ambassadors == view["expansion"]["ambassadors"]
        tokens += len(ambassadors)
    assert tokens
