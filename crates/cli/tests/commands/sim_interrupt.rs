//! Ctrl-C and SIGTERM.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;

use crate::desk::{BINARY, Desk, Run};
use crate::sim::{QUICK, count};
use crate::sim_merge::{assert_same_outputs, outputs, studies};

/// Signals twice, as `timeout` does.
fn send(signal: &str, child: &Child) {
    Command::new("sh").args(["-c", &format!("kill -s {signal} {0} {0}", child.id())]).output().unwrap();
}

/// Starts an endless run and stops it. A busy machine gets longer to play its first game.
fn interrupt(desk: &Desk, line: &str, signal: &str) -> Run {
    for milliseconds in [250, 1000, 4000, 16_000] {
        let mut command = Command::new(BINARY);
        command.current_dir(desk.path(".")).args(line.split_whitespace()).args([
            "--games",
            "1000000000",
            "--threads",
            "3",
        ]);
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        sleep(Duration::from_millis(milliseconds));
        send(signal, &child);
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        if stderr.contains("To finish") {
            assert_eq!(output.status.code(), Some(130), "{stderr}");
            return Run { stdout, stderr };
        }
    }
    panic!("`{line}` kept no games");
}

fn games_kept(json: &str) -> u64 {
    let report: Value = serde_json::from_str(json).unwrap();
    assert!(count(&report, "/ranges/0/first") == 0 && report["ranges"][1].is_null());
    count(&report, "/ranges/0/games")
}

#[test]
fn an_interrupted_run_is_finished_and_merged_to_the_uninterrupted_one() {
    for (study, signal) in studies().into_iter().zip(["INT", "TERM", "INT", "TERM"]) {
        let desk = Desk::new();
        let run = interrupt(&desk, &format!("{study} {}", outputs("part")), signal);
        let kept = games_kept(&desk.read("part.json"));
        assert!(run.stdout.contains("How games ended") && desk.read("part.html").contains("<svg"), "{}", run.stdout);
        assert!(run.stderr.contains(&format!("--first {kept} --games {}", 1_000_000_000 - kept)), "{}", run.stderr);
        desk.run(&format!("{study} --first {kept} --games 3 --save rest.json"), 0);
        desk.run(&format!("sim merge part.json rest.json {}", outputs("merged")), 0);
        desk.run(&format!("{study} --games {} {}", kept + 3, outputs("whole")), 0);
        assert_same_outputs(&desk, "merged", "whole");
    }
}

#[test]
fn every_game_that_was_played_is_kept() {
    let desk = Desk::new();
    let kept = games_kept(&interrupt(&desk, &format!("sim {QUICK} --records games --json"), "INT").stdout);
    assert_eq!(desk.path("games").read_dir().unwrap().count() as u64, kept);
    assert!(!desk.path("rulebound-sim-1.json").exists());
}

#[test]
fn a_run_with_no_json_is_kept_in_a_new_file() {
    let desk = Desk::new();
    desk.write("rulebound-sim-1.json", "earlier");
    let run = interrupt(&desk, &format!("sim {QUICK}"), "INT");
    assert!(run.stderr.contains("rulebound sim merge rulebound-sim-2.json"), "{}", run.stderr);
    assert!(games_kept(&desk.read("rulebound-sim-2.json")) > 0);
    assert_eq!(desk.read("rulebound-sim-1.json"), "earlier");
}

#[test]
fn a_later_signal_ends_a_run_that_does_not_stop() {
    let desk = Desk::new();
    // A record is larger than a pipe, so writing it to one that nobody reads never ends.
    let record = desk.path("games/game-000000.json");
    fs::create_dir(desk.path("games")).unwrap();
    assert!(Command::new("mkfifo").arg(&record).status().unwrap().success());
    let mut command = Command::new(BINARY);
    command.current_dir(desk.path(".")).args(["sim", "--games", "1", "--records", "games"]);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let _unread = File::open(record).unwrap();
    send("INT", &child);
    let notice = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    send("INT", &child);
    assert_eq!(child.wait().unwrap().signal(), Some(signal_hook::consts::SIGINT));
    assert!(notice.contains("Ctrl-C again"), "{notice}");
}
