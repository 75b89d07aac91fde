//! What the server counts, in Prometheus's text format.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

type Labels = [(&'static str, String); 2];

pub struct Metrics {
    registry: Registry,
    /// By route and status.
    pub requests: Family<Labels, Counter>,
    pub request_seconds: Histogram,
    pub moves: Counter,
    pub lost_swaps: Counter,
    pub loads: Counter,
    pub faults: Counter,
    pub games_in_memory: Gauge,
    pub connections: Gauge,
}

impl Metrics {
    pub fn new() -> Self {
        let mut registry = Registry::with_prefix("rulebound");
        macro_rules! register {
            ($($name:ident: $metric:expr, $help:literal;)+) => {{
                $(let $name = $metric; registry.register(stringify!($name), $help, $name.clone());)+
                Self { registry, $($name),+ }
            }};
        }
        register! {
            requests: Family::<Labels, Counter>::default(), "Requests, by route and status";
            request_seconds: Histogram::new(exponential_buckets(0.0005, 2.0, 15)), "Time to answer a request";
            moves: <Counter>::default(), "Moves stored, those of bots and standing passes included";
            lost_swaps: <Counter>::default(), "Changes that another came before, and that were tried again";
            loads: <Counter>::default(), "Games read into memory";
            faults: <Counter>::default(), "Games stopped by a fault in the rules engine";
            games_in_memory: <Gauge>::default(), "Games in memory";
            connections: <Gauge>::default(), "Open connections";
        }
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        _ = prometheus_client::encoding::text::encode(&mut text, &self.registry);
        text
    }
}
