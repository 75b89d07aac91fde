//! Counts open connections, in all and for each address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use prometheus_client::metrics::gauge::Gauge;

use crate::Config;
use crate::limits::CONNECTIONS_PER_ADDRESS;

pub struct Connections {
    most: usize,
    /// A proxy's one address is everybody's.
    behind_proxy: bool,
    total: Gauge,
    by_address: Mutex<HashMap<IpAddr, usize>>,
}

/// One open connection. It counts until the last copy is dropped, which may be a socket's.
pub struct Connection {
    pub(super) peer: IpAddr,
    among: Arc<Connections>,
}

/// The address that limits apply to. One subscriber has a whole /64.
pub(super) fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

impl Connections {
    pub fn new(config: &Config, total: Gauge) -> Arc<Self> {
        let (most, behind_proxy) = (config.limits.connections, config.behind_proxy);
        Arc::new(Self { most, behind_proxy, total, by_address: Mutex::default() })
    }

    fn by_address(&self) -> MutexGuard<'_, HashMap<IpAddr, usize>> {
        self.by_address.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn admit(self: &Arc<Self>, peer: IpAddr) -> Option<Arc<Connection>> {
        let (peer, others) = (peer.to_canonical(), usize::try_from(self.total.inc()).unwrap_or(0));
        let own = *self.by_address().entry(subscriber(peer)).and_modify(|count| *count += 1).or_insert(1);
        let connection = Arc::new(Connection { peer, among: Arc::clone(self) });
        let has_share = own <= CONNECTIONS_PER_ADDRESS || self.behind_proxy || peer.is_loopback();
        (others < self.most && has_share).then_some(connection)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.among.total.dec();
        let (mut counts, address) = (self.among.by_address(), subscriber(self.peer));
        if let Some(count @ 2..) = counts.remove(&address) {
            counts.insert(address, count - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_subscriber_cannot_take_every_connection() {
        let all =
            Connections { most: 1_000, behind_proxy: false, total: Gauge::default(), by_address: Mutex::default() };
        let all = Arc::new(all);
        let admit = |address: &str| all.admit(address.parse().unwrap());
        let mut open: Vec<_> = (0..500).filter_map(|host| admit(&format!("2001:db8::{host}"))).collect();
        assert_eq!(open.len(), CONNECTIONS_PER_ADDRESS);
        assert!(admit("2001:db8::ffff").is_none() && admit("2001:db8:1::1").is_some());
        open.pop();
        assert!(admit("2001:db8::ffff").is_some());
        drop(open);
        assert_eq!((all.total.get(), all.by_address().len()), (0, 0));
    }
}
