//! Starting, taking connections, and stopping cleanly.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tower::ServiceExt;

use crate::hall::Hall;
use crate::http::{self, Connection, Connections};
use crate::limits::READ_TIMEOUT;
use crate::store::Store;
use crate::{Database, Limits, Rules};

/// How long requests under way get to finish when the server stops.
const DRAIN: Duration = Duration::from_secs(10);
/// Files beyond the connections: the database's, images, and connections that are being refused.
const SPARE_FILES: u64 = 1_024;
const FULL: &str = r#"{"error":"this server has no room for another connection"}"#;

/// All that a host decides.
pub struct Config {
    /// With port 0, the system picks a free one.
    pub listen: SocketAddr,
    /// Several servers can share one.
    pub database: Database,
    /// The games on offer.
    pub rules: Vec<Arc<dyn Rules>>,
    /// Start from [`Limits::PUBLIC`] or [`Limits::LOCAL`].
    pub limits: Limits,
    /// Takes a caller's address from the end of `X-Forwarded-For`.
    pub behind_proxy: bool,
    /// Gives `/metrics` to anyone, and not only to this machine.
    pub open_metrics: bool,
}

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The address is in use or not allowed.
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, std::io::Error),
    /// The database's name without its password, and the cause.
    #[error("cannot open {0}: {1}")]
    Database(String, String),
}

/// A server that holds its address and database, and answers nobody until [`Server::run`].
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    hall: Arc<Hall>,
    router: Router,
    connections: Arc<Connections>,
}

fn listen(address: SocketAddr) -> std::io::Result<(SocketAddr, TcpListener)> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    Ok((socket.local_addr()?, socket.listen(4_096)?))
}

impl Server {
    /// Takes the address and opens the database.
    pub async fn start(config: &Config) -> Result<Self, StartError> {
        let (address, listener) = listen(config.listen).map_err(|error| StartError::Listen(config.listen, error))?;
        let store = Store::open(&config.database).await;
        let store = store.map_err(|cause| StartError::Database(config.database.to_string(), cause))?;
        let wanted = (config.limits.connections as u64).saturating_add(SPARE_FILES);
        if let Some(allowed) = rlimit::increase_nofile_limit(wanted).ok().filter(|&allowed| allowed < wanted) {
            tracing::warn!(allowed, wanted, "the system allows fewer open files than the limit on connections needs");
        }
        let hall = Arc::new(Hall::new(store, config.rules.clone(), config.limits));
        let connections = Connections::new(config, hall.metrics.connections.clone());
        Ok(Self { listener, address, router: http::router(&hall, config), hall, connections })
    }

    /// Where it listens, with the port that it really has.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until `stop`, then finishes the requests under way and closes the database.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let hall = Arc::clone(&self.hall);
        hall.tasks.spawn(Arc::clone(&hall).look_after());
        tokio::select! {
            () = self.accept_all() => {}
            () = stop => {}
        }
        tracing::info!("stopping");
        drop(self);
        hall.stopping.cancel();
        hall.tasks.close();
        let finish = async {
            hall.tasks.wait().await;
            hall.store.close().await;
        };
        if tokio::time::timeout(DRAIN, finish).await.is_err() {
            tracing::warn!("some requests did not finish in time");
        }
    }

    async fn accept_all(&self) {
        loop {
            match self.listener.accept().await {
                Ok((stream, peer)) => match self.connections.admit(peer.ip()) {
                    Some(it) => {
                        _ = self.hall.tasks.spawn(serve(stream, it, self.router.clone(), Arc::clone(&self.hall)))
                    }
                    None => _ = tokio::spawn(tokio::time::timeout(Duration::from_millis(500), refuse(stream))),
                },
                Err(error) => {
                    tracing::warn!(%error, "cannot take a connection");
                    tokio::time::sleep(Duration::from_millis(50)).await;
                }
            }
        }
    }
}

async fn serve(stream: TcpStream, connection: Arc<Connection>, router: Router, hall: Arc<Hall>) {
    _ = stream.set_nodelay(true);
    let service = hyper::service::service_fn(move |mut request: hyper::Request<Incoming>| {
        request.extensions_mut().insert(Arc::clone(&connection));
        router.clone().oneshot(request)
    });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(READ_TIMEOUT).max_buf_size(64 << 10);
    let mut serving = std::pin::pin!(builder.serve_connection(TokioIo::new(stream), service).with_upgrades());
    if hall.stopping.run_until_cancelled(serving.as_mut()).await.is_none() {
        serving.as_mut().graceful_shutdown();
        _ = serving.await;
    }
}

async fn refuse(mut stream: TcpStream) -> std::io::Result<()> {
    let head =
        "HTTP/1.1 503 Service Unavailable\r\ncontent-type: application/json\r\nconnection: close\r\nretry-after: 1";
    // Closing with the request unread would reset the connection, and lose the answer.
    let mut unread = [0; 4_096];
    _ = stream.read(&mut unread).await?;
    stream.write_all(format!("{head}\r\ncontent-length: {}\r\n\r\n{FULL}", FULL.len()).as_bytes()).await?;
    stream.shutdown().await?;
    while stream.read(&mut unread).await? > 0 {}
    Ok(())
}
