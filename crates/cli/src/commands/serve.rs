//! `rulebound serve`.

use std::io::{ErrorKind, IsTerminal};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::Parser;
use rulebound_cardlang::Library;
use rulebound_table::dune::DuneRules;
use rulebound_table::netrunner::{Extras, NetrunnerRules};
use rulebound_table::{Config, Database, Limits, Server, StartError};
use serde_json::json;

use super::{Answer, Context};
use crate::{Failure, files};

const USUAL_ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 7421);
/// How many of the ports after the usual one are tried, if it is taken and none was asked for.
const SPARE_PORTS: u16 = 10;
/// The most threads that run the rules and the bots, so that overload makes a queue and not more threads.
const RULE_THREADS: usize = 64;
const MAX_DATA_FILE_BYTES: usize = 64 << 20;

/// Run the table, where people play in a browser (what `rulebound` does with no command)
#[derive(Parser)]
#[command(after_help = "\
Examples:
  rulebound serve --listen 0.0.0.0:7421
  rulebound serve --db postgres://rulebound@localhost/rulebound --behind-proxy
  rulebound serve --card-images scans/ --card-data netrunner-cards-json/

The limits on rate and new games default to their higher value only on loopback with no proxy.")]
pub struct Arguments {
    /// The address and port; port 0 takes any that is free [default: 127.0.0.1:7421]
    #[arg(long, value_name = "ADDR", value_parser = address)]
    listen: Option<SocketAddr>,
    /// An SQLite file or a postgres:// URL [default: games.db in your data folder]
    #[arg(long, value_name = "FILE_OR_URL", env = "RULEBOUND_DB", hide_env_values = true)]
    db: Option<Database>,
    /// Show your own card scans, each named for its card's id, title or printing code
    #[arg(long, value_name = "DIR")]
    card_images: Option<PathBuf>,
    /// Show printed text from your copy of NetrunnerDB's card data
    #[arg(long, value_name = "DIR")]
    card_data: Option<PathBuf>,
    /// Take callers' addresses from the X-Forwarded-For that your proxy adds
    #[arg(long, help_heading = "Hosting")]
    behind_proxy: bool,
    /// Give /metrics to any caller, and not only to this machine
    #[arg(long, help_heading = "Hosting")]
    open_metrics: bool,
    /// The least that is logged; debug adds a line for each request
    #[arg(long, value_name = "LEVEL", default_value = "info", help_heading = "Hosting")]
    log: tracing::Level,
    /// Requests a second from one address [default: 100 or 10000]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    max_rate: Option<NonZeroU32>,
    /// New games an hour from one address [default: 120 or 100000]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    max_new_games: Option<NonZeroU32>,
    /// Open connections
    #[arg(long, value_name = "N", default_value_t = Limits::PUBLIC.connections, help_heading = "Limits")]
    max_connections: usize,
    /// Unfinished games that have changed in the last day
    #[arg(long, value_name = "N", default_value_t = Limits::PUBLIC.games, help_heading = "Limits")]
    max_games: u32,
    /// Games kept in memory; the rest are read from the database when they are needed
    #[arg(long, value_name = "N", default_value_t = Limits::PUBLIC.games_in_memory, help_heading = "Limits")]
    games_in_memory: usize,
    /// Seconds without a request after which a game leaves memory
    #[arg(long, value_name = "N", default_value_t = Limits::PUBLIC.idle.as_secs(), help_heading = "Limits")]
    idle_seconds: u64,
}

impl Default for Arguments {
    fn default() -> Self {
        Self::parse_from(["serve"])
    }
}

fn address(text: &str) -> Result<SocketAddr, String> {
    let port = text.parse().ok().map(|port| SocketAddr::new(USUAL_ADDRESS.ip(), port));
    let named = || text.to_socket_addrs().ok()?.min_by_key(SocketAddr::is_ipv6);
    port.or_else(named).ok_or_else(|| "write an address and a port, such as 127.0.0.1:7421".to_owned())
}

fn default_database() -> Result<Database, Failure> {
    let folders = directories::ProjectDirs::from("", "", "rulebound");
    let folders = folders.ok_or_else(|| Failure::new("you have no data folder; name a file with --db"))?;
    Ok(Database::Sqlite(folders.data_local_dir().join("games.db")))
}

fn find_all(directory: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>, Failure> {
    let found: Result<Vec<_>, _> = extensions.iter().map(|extension| files::find(directory, extension)).collect();
    let mut paths = found?.concat();
    paths.sort();
    paths.dedup();
    Ok(paths)
}

impl Arguments {
    fn extras(&self, library: &Library) -> Result<Extras, Failure> {
        let mut extras = Extras::default();
        if let Some(directory) = &self.card_data {
            // NetrunnerDB's repository keeps the other languages' text beside the English.
            let is_english = |path: &&PathBuf| {
                !path
                    .strip_prefix(directory)
                    .is_ok_and(|rest| rest.iter().any(|it| it == "translations" || it == "node_modules"))
            };
            for path in find_all(directory, &Extras::DATA_FILES)?.iter().filter(is_english) {
                let text = files::read_text(path, MAX_DATA_FILE_BYTES)?;
                extras.add_data(&text, library).map_err(|error| Failure::at_line(path, error.line(), error))?;
            }
            if extras.counts().0 == 0 {
                return Err(Failure::in_file(directory, "no JSON file here has the text of a playable card"));
            }
        }
        if let Some(directory) = &self.card_images {
            extras.add_images(find_all(directory, &Extras::IMAGE_FILES)?, library);
            if extras.counts().1 == 0 {
                let cause =
                    "no image here is named for a playable card; names that are printing codes need --card-data";
                return Err(Failure::in_file(directory, cause));
            }
        }
        Ok(extras)
    }

    fn config(&self, library: &Arc<Library>) -> Result<Config, Failure> {
        let listen = self.listen.unwrap_or(USUAL_ADDRESS);
        let usual = if listen.ip().is_loopback() && !self.behind_proxy { Limits::LOCAL } else { Limits::PUBLIC };
        Ok(Config {
            listen,
            rules: vec![Arc::new(NetrunnerRules::new(Arc::clone(library), self.extras(library)?)), Arc::new(DuneRules)],
            database: self.db.clone().map_or_else(default_database, Ok)?,
            limits: Limits {
                rate: self.max_rate.unwrap_or(usual.rate),
                new_games: self.max_new_games.unwrap_or(usual.new_games),
                connections: self.max_connections,
                games: self.max_games,
                games_in_memory: self.games_in_memory,
                idle: Duration::from_secs(self.idle_seconds),
            },
            behind_proxy: self.behind_proxy,
            open_metrics: self.open_metrics,
        })
    }

    async fn start(&self, config: &mut Config) -> Result<Server, Failure> {
        loop {
            let may_move = self.listen.is_none() && config.listen.port() < USUAL_ADDRESS.port() + SPARE_PORTS;
            match Server::start(config).await {
                Err(StartError::Listen(taken, error)) if may_move && error.kind() == ErrorKind::AddrInUse => {
                    config.listen.set_port(taken.port() + 1);
                }
                started => return started.map_err(Failure::new),
            }
        }
    }
}

/// Lines are JSON, unless a person is reading them.
fn start_log(level: tracing::Level, json: bool) {
    use tracing_subscriber::filter::Targets;
    use tracing_subscriber::prelude::*;
    // The libraries' own lines can hold what a caller sent.
    let ours = Targets::new().with_target("rulebound", level).with_default(tracing::Level::ERROR);
    let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false);
    let lines =
        if json || !std::io::stderr().is_terminal() { lines.json().flatten_event(true).boxed() } else { lines.boxed() };
    tracing_subscriber::registry().with(lines).with(ours).init();
}

/// Listens from the call on, so that a signal that comes early is not missed.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Result<Answer, Failure> {
    let mut config = arguments.config(&context.library)?;
    start_log(arguments.log, context.json);
    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().max_blocking_threads(RULE_THREADS).build();
    runtime.map_err(Failure::new)?.block_on(async {
        let (stop, server) = (stop_signal().map_err(Failure::new)?, arguments.start(&mut config).await?);
        let mut address = server.address();
        if address.ip().is_unspecified() {
            address.set_ip(USUAL_ADDRESS.ip());
        }
        if context.json {
            context.output.json(&json!({ "address": format!("http://{address}") }))?;
        } else {
            context.output.line(format_args!(
                "Play at http://{address}\nGames are kept in {}. Ctrl-C stops the server.",
                config.database
            ))?;
        }
        tracing::info!(address = %server.address(), "listening");
        server.run(stop).await;
        Ok(Answer::Yes)
    })
}
