import json
import os
import signal
import subprocess
import threading

import pytest
from support import GAMES, played

import rulebound

BINARY = os.environ.get("RULEBOUND_BINARY")
needs_binary = pytest.mark.skipif(not BINARY, reason="RULEBOUND_BINARY does not name the command")


def command(*arguments):
    return json.loads(subprocess.run([BINARY, *arguments, "--json"], check=True, capture_output=True).stdout)


@pytest.mark.parametrize("name", GAMES)
def test_ranges_merge_to_the_whole_on_any_threads(name):
    def report(games, **arguments):
        return rulebound.simulate(name, games, bots="random", **{"seed": 4, **arguments})

    whole = report(9, threads=1)
    assert rulebound.merge_reports([report(4, threads=3), report(5, first=4)]) == whole
    assert (whole["games"], whole["faults"]) == (9, 0)
    assert whole["digest"] != report(9, seed=5)["digest"]


def test_bots_are_seated_by_name_and_games_can_be_audited():
    report = rulebound.simulate(games=4, bots={"corp": "random"}, audit=True)
    assert report["wins"] == {"corp": 0, "runner": 4}
    assert report["audit"]


@needs_binary
@pytest.mark.parametrize("name", GAMES)
def test_the_command_gives_the_same_report(name):
    ours, theirs = rulebound.simulate(name, 3, seed=7), command("sim", "--game", name, "--games", "3", "--seed", "7")
    assert [ours[key] for key in ("digest", "wins", "decisions")] == [
        theirs[it] for it in ("digest", "wins", "decisions")
    ]


@needs_binary
@pytest.mark.parametrize("name", GAMES)
def test_the_command_replays_our_record(name, tmp_path):
    game = played(name)
    (tmp_path / "game.json").write_text(game.record(), encoding="utf-8")
    assert command("replay", tmp_path / "game.json")["winners"] == list(game.result.winners)


@pytest.mark.parametrize(
    "long_call",
    [
        lambda: rulebound.simulate(games=10**9),
        lambda: rulebound.Batch("dune", 65_536, bots=dict.fromkeys(["atreides", "fremen"], "heuristic")).reset(),
    ],
)
def test_a_long_call_lets_other_threads_run_and_answers_ctrl_c(long_call):
    # The signal comes from a Python thread, which needs the GIL to send it.
    ctrl_c = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    # A shell's background job starts with Ctrl-C ignored.
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    ctrl_c.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            long_call()
    finally:
        ctrl_c.cancel()
        signal.signal(signal.SIGINT, earlier)
