//! The address to give a friend, and who can reach it.

use std::net::IpAddr;

use crate::invitation::Address;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    ThisComputer,
    ThisNetwork,
    Anyone,
}

impl Reach {
    pub fn of(address: &Address) -> Self {
        match address.ip() {
            Some(ip) if is_this_computer(ip) => Self::ThisComputer,
            // 100.64/10 is carrier NAT, and private networks such as Tailscale.
            Some(IpAddr::V4(ip))
                if ip.is_private() || ip.is_link_local() || ip.to_bits() >> 22 == 0x191 =>
            {
                Self::ThisNetwork
            }
            Some(IpAddr::V6(ip)) if ip.is_unique_local() || ip.is_unicast_link_local() => {
                Self::ThisNetwork
            }
            None if !address.host.contains('.') || address.host.ends_with(".local") => {
                Self::ThisNetwork
            }
            _ => Self::Anyone,
        }
    }
}

fn is_this_computer(ip: IpAddr) -> bool {
    ip.is_loopback() || ip.is_unspecified()
}

/// Puts this machine's network address in the place of `localhost` and the like, if it has one.
pub fn for_a_friend(mut address: Address) -> Address {
    if address.ip().is_some_and(is_this_computer) {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let usable = interfaces
            .iter()
            .filter(|interface| !interface.is_loopback() && !interface.is_link_local());
        let is_virtual = |name: &str| {
            [
                "docker",
                "br-",
                "veth",
                "virbr",
                "vmnet",
                "vEthernet",
                "tun",
                "utun",
            ]
            .iter()
            .any(|kind| name.starts_with(kind))
        };
        let best = usable.min_by_key(|interface| {
            (
                !interface.is_oper_up(),
                is_virtual(&interface.name),
                interface.ip().is_ipv6(),
            )
        });
        address.host = best.map_or_else(
            || "127.0.0.1".to_owned(),
            |interface| interface.ip().to_string(),
        );
    }
    address
}
