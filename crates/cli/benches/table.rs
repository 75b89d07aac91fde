//! Holds live games at a steady rate of moves, and reports the time to acknowledge a move and the server's memory.
//!
//! `cargo bench -p rulebound --bench table [-- GAMES...]`. With `RULEBOUND_DB` set it uses that database.
//!
//! Each game has two people with the default passes and new random decks, and is played some way in before the clock
//! starts. Moves are due at fixed times, and a move's latency counts from when it was due, so a stall cannot hide itself.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/table/client.rs"]
mod client;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/table/host.rs"]
mod host;

use std::collections::VecDeque;
use std::io::Write;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::StreamExt;
use rulebound_core::Dice;
use serde_json::{Value, json};
use tokio::sync::Semaphore;
use tokio::time::Instant;

use client::{Player, Socket, dice, fresh_request, labels, send};
use host::Host;

const MOVES_A_SECOND: u32 = 500;
const SECONDS: u32 = 40;
/// Games start this many moves in, on average.
const AGE: usize = 40;
/// Both seats of this many games keep a socket open. Each move is also followed by a request for the state.
const WATCHED_GAMES: usize = 1_000;
/// A server that falls behind gets no more moves at once than this, which keeps within its limit on connections.
const MOVES_IN_FLIGHT: usize = 256;

struct Bench {
    host: Host,
    http: reqwest::Client,
    passes: [Value; 2],
}

struct Game {
    players: [Player; 2],
    sockets: Vec<tokio::task::AbortHandle>,
    /// Who is asked, the decision's id, and how many options it has. `None` once the game is over.
    open: Option<(usize, Value, usize)>,
    dice: Dice,
}

impl Bench {
    async fn call(&self, player: &Player, route: &str, body: Option<&Value>) -> Value {
        let url = format!("{}/api/games/{}{route}", self.host.address, player.id);
        let (status, answer) = send(&self.http, &url, &player.token, body).await.unwrap();
        assert_eq!(status, 200, "{answer}");
        answer
    }

    async fn new_game(&self, seed: u64, watched: bool) -> Game {
        let [corp, runner] = self.passes.each_ref().map(|passes| json!({ "deck": "random", "passes": passes }));
        let plan = json!({ "game": "netrunner", "seats": { "corp": corp, "runner": runner } });
        let (_, made) = send(&self.http, &format!("{}/api/games", self.host.address), "", Some(&plan)).await.unwrap();
        let players = ["corp", "runner"].map(|seat| Player::of(&made, seat));
        let mut game = Game { players, sockets: Vec::new(), open: None, dice: dice(seed) };
        self.look(&mut game, 0).await;
        if watched {
            self.watch(&mut game).await;
        }
        game
    }

    async fn watch(&self, game: &mut Game) {
        for player in &game.players {
            let Socket(socket) = self.host.watch(player).await;
            game.sockets.push(tokio::spawn(socket.for_each(async |_| ())).abort_handle());
        }
    }

    async fn look(&self, game: &mut Game, first: usize) {
        game.open = None;
        for seat in [first, 1 - first] {
            let state = self.call(&game.players[seat], "?since=99999", None).await;
            if !state["decision"].is_null() {
                game.open = Some((seat, state["decision"]["id"].clone(), labels(&state).len()));
                break;
            }
        }
    }

    /// Makes one move, and returns when it was acknowledged. A game that ends is replaced.
    async fn advance(&self, game: &mut Game) -> Instant {
        let (seat, decision, options) = game.open.take().unwrap();
        let body = json!({ "decision": decision, "option": game.dice.below(options), "request": fresh_request() });
        self.call(&game.players[seat], "/moves", Some(&body)).await;
        let acknowledged = Instant::now();
        self.look(game, seat).await;
        if game.open.is_none() {
            game.sockets.iter().for_each(|socket| socket.abort());
            *game = self.new_game(game.dice.below(1 << 30) as u64, !game.sockets.is_empty()).await;
        }
        acknowledged
    }

    /// From `/proc`, where there is one.
    fn peak_megabytes(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.host.process.id())).ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(line.trim().strip_suffix(" kB")?.parse::<u64>().ok()? * 1_024 / 1_000_000)
    }

    /// The server's processor time so far, from `/proc`.
    fn processor_time(&self) -> Duration {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.host.process.id())).unwrap_or_default();
        let hundredths = stat.split(' ').skip(13).take(2).filter_map(|field| field.parse::<u64>().ok());
        Duration::from_millis(10 * hundredths.sum::<u64>())
    }

    /// The median time for the disk to keep a small write, which no acknowledgement can beat.
    fn sync_time(&self) -> Duration {
        let mut file = std::fs::File::create(self.host.path("probe")).unwrap();
        let mut once = || {
            let began = Instant::now();
            file.write_all(&[0; 4_096]).and_then(|()| file.sync_all()).unwrap();
            began.elapsed()
        };
        let mut times: Vec<_> = (0..200).map(|_| once()).collect();
        times.sort_unstable();
        times[times.len() / 2]
    }
}

async fn measure(count: usize) {
    let database = std::env::var("RULEBOUND_DB").unwrap_or_else(|_| "games.db".into());
    // The target folder is on a real disk, where a temporary one may be in memory.
    let folder = Arc::new(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    let host = Host::start_in(folder, &database, &["--log", "warn"]);
    let passes = [host.default_passes("corp").await, host.default_passes("runner").await];
    let bench = Arc::new(Bench { host, http: client::http(), passes });
    let age = async |index: usize| {
        let mut game = bench.new_game(index as u64, false).await;
        for _ in 0..index % (2 * AGE) {
            bench.advance(&mut game).await;
        }
        if index < WATCHED_GAMES {
            bench.watch(&mut game).await;
        }
        game
    };
    let games: VecDeque<_> = futures_util::stream::iter(0..count).map(age).buffer_unordered(32).collect().await;
    let (games, loads) = (Arc::new(Mutex::new(games)), bench.host.metric("loads_total").await);

    let (began, mut moves, worked) = (Instant::now(), Vec::new(), bench.processor_time());
    let lanes = Arc::new(Semaphore::new(MOVES_IN_FLIGHT));
    for number in 0..MOVES_A_SECOND * SECONDS {
        let due = began + Duration::from_secs(1) * number / MOVES_A_SECOND;
        tokio::time::sleep_until(due).await;
        let lane = Arc::clone(&lanes).acquire_owned().await.unwrap();
        let mut game = client::until(async || games.lock().unwrap().pop_front()).await;
        let (bench, games) = (Arc::clone(&bench), Arc::clone(&games));
        moves.push(tokio::spawn(async move {
            let latency = bench.advance(&mut game).await - due;
            games.lock().unwrap().push_back(game);
            drop(lane);
            latency
        }));
    }
    let mut latencies: Vec<_> = futures_util::future::try_join_all(moves).await.unwrap();
    let rate = latencies.len() as f64 / began.elapsed().as_secs_f64();
    let cores = (bench.processor_time() - worked).div_duration_f64(began.elapsed());
    latencies.sort_unstable();
    let (at, sync) = (|share: f64| latencies[((latencies.len() - 1) as f64 * share) as usize], bench.sync_time());
    println!(
        "{count} games: {rate:.0} moves a second on {cores:.2} cores; p50 {:.1?}, p99 {:.1?}, most {:.1?}; p99 is {:.1} times a disk sync of \
         {sync:.1?}; peak {} MB; {} loads; the targets' share: p99 {:.2} of 50 ms, memory {:.2} of 500 MB",
        at(0.5),
        at(0.99),
        at(1.0),
        at(0.99).div_duration_f64(sync),
        bench.peak_megabytes().map_or("?".into(), |peak| peak.to_string()),
        bench.host.metric("loads_total").await - loads,
        at(0.99).as_secs_f64() / 0.05,
        bench.peak_megabytes().map_or(f64::NAN, |peak| peak as f64 / 500.0),
    );
    games.lock().unwrap().iter().flat_map(|game| &game.sockets).for_each(|socket| socket.abort());
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    // `cargo test --all-targets` runs this too, without the flag.
    if std::env::args().any(|argument| argument == "--bench") {
        _ = rlimit::increase_nofile_limit(8_192);
        let counts: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
        for count in if counts.is_empty() { vec![1_000, 10_000] } else { counts } {
            measure(count).await;
        }
    }
}
