//! What every request goes through: limits, security headers, the log and the metrics.

use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderMap, HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::connections::{Connection, subscriber};
use crate::Config;
use crate::error::{Error, Result};
use crate::hall::Hall;

const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(10).unwrap();
/// After this many requests, the addresses that are back at their full allowance are forgotten.
const FORGET_EVERY: u32 = 10_000;

const HEADERS: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub struct Guards {
    hall: Arc<Hall>,
    behind_proxy: bool,
    open_metrics: bool,
    requests: DefaultKeyedRateLimiter<IpAddr>,
    new_games: DefaultKeyedRateLimiter<IpAddr>,
    seen: AtomicU32,
}

impl Guards {
    pub fn new(hall: &Arc<Hall>, config: &Config) -> Self {
        let rate = config.limits.rate;
        Self {
            hall: Arc::clone(hall),
            behind_proxy: config.behind_proxy,
            open_metrics: config.open_metrics,
            requests: RateLimiter::keyed(Quota::per_second(rate).allow_burst(rate.saturating_mul(BURST_SECONDS))),
            new_games: RateLimiter::keyed(Quota::per_hour(config.limits.new_games)),
            seen: AtomicU32::new(0),
        }
    }

    fn caller(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let forwarded = headers.get_all("x-forwarded-for").iter().next_back().filter(|_| self.behind_proxy);
        let forwarded = forwarded.and_then(|list| list.to_str().ok()?.rsplit(',').next()?.trim().parse().ok());
        subscriber(forwarded.unwrap_or(peer))
    }

    fn check(&self, request: &Request, route: &str) -> Result<()> {
        let (headers, limits) = (request.headers(), &self.hall.limits);
        let connection = request.extensions().get::<Arc<Connection>>();
        let peer = connection.map_or(Ipv6Addr::UNSPECIFIED.into(), |connection| connection.peer);
        let caller = self.caller(peer, headers);
        if self.seen.fetch_add(1, Ordering::Relaxed).is_multiple_of(FORGET_EVERY) {
            self.requests.retain_recent();
            self.new_games.retain_recent();
        }
        if self.requests.check_key(&caller).is_err() {
            return Err(Error::too_many(format_args!("one address can send {} requests a second", limits.rate)));
        }
        // Without this, any site that a player visits could make games on their own machine.
        let foreign = headers.get("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none");
        if foreign && route.starts_with("/api/") {
            return Err(Error::forbidden("pages of other sites cannot use this server"));
        }
        let is_local = peer.is_loopback() && !headers.contains_key("x-forwarded-for") && !self.behind_proxy;
        if route == "/metrics" && !is_local && !self.open_metrics {
            return Err(Error::forbidden("metrics are for the server's own machine, unless it has --open-metrics"));
        }
        if request.method() == Method::POST && route.ends_with("/games") && self.new_games.check_key(&caller).is_err() {
            return Err(Error::too_many(format_args!("one address can make {} games an hour", limits.new_games)));
        }
        Ok(())
    }
}

pub async fn around(State(guards): State<Arc<Guards>>, request: Request, next: Next) -> Response {
    let began = Instant::now();
    // The route's pattern is logged and not the address, so nothing that a caller sent reaches the log.
    let route = request.extensions().get::<MatchedPath>().map_or("other", MatchedPath::as_str).to_owned();
    let mut response = match guards.check(&request, &route) {
        Ok(()) => as_json_error(next.run(request).await).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    let (status, seconds, metrics) = (response.status().as_u16(), began.elapsed().as_secs_f64(), &guards.hall.metrics);
    tracing::debug!(route, status, seconds, "request");
    metrics.request_seconds.observe(seconds);
    metrics.requests.get_or_create(&[("route", route), ("status", status.to_string())]).inc();
    response
}

/// Gives the framework's own refusals the form of ours.
async fn as_json_error(response: Response) -> Response {
    let status = response.status();
    let is_json = response.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind == "application/json");
    if is_json || !(status.is_client_error() || status.is_server_error()) {
        return response;
    }
    let text = axum::body::to_bytes(response.into_body(), 1_024).await.unwrap_or_default();
    let cause = if text.is_empty() {
        status.canonical_reason().unwrap_or("refused").into()
    } else {
        String::from_utf8_lossy(&text)
    };
    Error::Refused(status, cause.into_owned()).into_response()
}
