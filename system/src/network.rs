//! This computer's own addresses.

use std::net::IpAddr;

use if_addrs::Interface;

/// How the names of interfaces begin that lead to containers, virtual machines or tunnels.
const VIRTUAL_INTERFACES: [&str; 8] = [
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vEthernet",
    "tun",
    "utun",
];

/// Whether one of this computer's interfaces has this address.
pub fn is_own_ip(address: IpAddr) -> bool {
    interfaces()
        .iter()
        .any(|interface| interface.ip() == address)
}

/// The address by which a friend on the same network most likely reaches this computer.
pub fn likeliest_own_ip() -> Option<IpAddr> {
    let mut usable = interfaces();
    usable.retain(|interface| !interface.is_loopback() && !interface.is_link_local());
    let best = usable.into_iter().min_by_key(drawbacks)?;
    Some(best.ip())
}

fn interfaces() -> Vec<Interface> {
    if_addrs::get_if_addrs().unwrap_or_default()
}

/// What speaks against an interface, the gravest first.
fn drawbacks(interface: &Interface) -> [bool; 3] {
    let is_down = !interface.is_oper_up();
    let is_virtual = VIRTUAL_INTERFACES
        .iter()
        .any(|start| interface.name.starts_with(start));
    [is_down, is_virtual, interface.ip().is_ipv6()]
}
