//! This computer's own addresses. Nothing here sends a packet.

use std::{
    io,
    net::{IpAddr, SocketAddr},
};

use if_addrs::Interface;
use tokio::net::TcpSocket;

/// How the names of interfaces begin that lead only to containers and virtual machines.
///
/// Windows has `vEthernet (WSL)` and `VMware Network Adapter`, and macOS counts from `bridge100`.
const INWARD_INTERFACES: &[&str] = &[
    "br-",
    "bridge10",
    "docker",
    "vboxnet",
    "veth",
    "virbr",
    "virtualbox",
    "vmnet",
    "vmware",
];

/// How the names of a VPN's interfaces begin.
const TUNNELS: &[&str] = &[
    "nordlynx",
    "openvpn",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "wg",
    "zerotier",
    "zt",
];

/// One address of one interface that is up.
struct Door {
    interface: String,
    address: IpAddr,
    has_default_route: bool,
}

/// Whether one of this computer's interfaces has this address.
pub fn is_own_ip(address: IpAddr) -> bool {
    interfaces()
        .iter()
        .any(|interface| interface.ip() == address)
}

/// The address by which a friend on the same network most likely reaches this computer.
pub fn likeliest_own_ip() -> Option<IpAddr> {
    own_ips().into_iter().next()
}

/// An address for each network by which a friend may reach this computer, the likeliest first.
pub fn own_ips() -> Vec<IpAddr> {
    let mut usable = interfaces();
    usable.retain(|it| !it.is_loopback() && !it.is_link_local());
    // Some systems call no interface up.
    if usable.iter().any(Interface::is_oper_up) {
        usable.retain(Interface::is_oper_up);
    }
    let routed = default_routes();
    let door = |it: Interface| Door {
        address: it.ip(),
        has_default_route: it.index.is_some_and(|index| routed.contains(&index)),
        interface: it.name,
    };
    ranked(usable.into_iter().map(door).collect())
}

/// Whether a program listens at one of this computer's addresses. If unsure, it says yes.
pub fn is_listened_on(address: SocketAddr) -> bool {
    // Windows lets a port be taken on one address while another program has it on all.
    cfg!(windows) || try_to_take(address).is_err()
}

fn try_to_take(address: SocketAddr) -> io::Result<()> {
    let socket = match address {
        SocketAddr::V4(_) => TcpSocket::new_v4()?,
        SocketAddr::V6(_) => TcpSocket::new_v6()?,
    };
    socket.bind(address)
}

fn interfaces() -> Vec<Interface> {
    if_addrs::get_if_addrs().unwrap_or_default()
}

/// The indices of the interfaces that the system's best default route for IPv4 leads through.
fn default_routes() -> Vec<u32> {
    let defaults = getifs::default_interfaces().unwrap_or_default();
    defaults.ipv4().iter().map(|it| it.index()).collect()
}

fn ranked(mut doors: Vec<Door>) -> Vec<IpAddr> {
    let is_one_of = |door: &Door, starts: &[&str]| {
        let name = door.interface.to_lowercase();
        starts.iter().any(|it| name.starts_with(it))
    };
    // What speaks against a door, the gravest first. A VPN may take the default route for itself.
    doors.sort_by_key(|door| {
        let is_tunnel = is_one_of(door, TUNNELS);
        [
            !door.has_default_route || is_tunnel,
            is_one_of(door, INWARD_INTERFACES),
            is_tunnel,
            door.address.is_ipv6(),
        ]
    });
    let mut chosen: Vec<Door> = Vec::new();
    for door in doors {
        let is_new = chosen.iter().all(|it| it.interface != door.interface);
        if chosen.is_empty() || (is_new && !is_one_of(&door, INWARD_INTERFACES)) {
            chosen.push(door);
        }
    }
    chosen.into_iter().map(|door| door.address).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(default_route: &str) -> Vec<String> {
        let doors = [
            ("docker0", "172.17.0.1"),
            ("tailscale0", "100.64.0.7"),
            ("wg0", "10.8.0.2"),
            ("eth0", "10.0.0.5"),
            ("wlan0", "2001:db8::1"),
            ("wlan0", "192.168.1.20"),
        ];
        let doors = doors.map(|(interface, address)| Door {
            interface: interface.to_owned(),
            address: address.parse().unwrap(),
            has_default_route: interface == default_route,
        });
        let addresses = ranked(doors.into());
        addresses.iter().map(IpAddr::to_string).collect()
    }

    #[test]
    fn the_default_route_comes_first_and_a_vpn_last() {
        assert_eq!(
            order("wlan0"),
            ["192.168.1.20", "10.0.0.5", "100.64.0.7", "10.8.0.2"]
        );
        for route in ["none", "wg0"] {
            assert_eq!(order(route)[..2], ["10.0.0.5", "192.168.1.20"]);
        }
    }

    #[test]
    fn on_windows_and_macos_the_real_network_comes_before_machines_and_tunnels() {
        for other in [
            "vEthernet (WSL)",
            "VMware Network Adapter VMnet8",
            "VirtualBox Host-Only Network",
            "Tailscale",
            "NordLynx",
            "bridge100",
            "utun3",
        ] {
            let doors = [(other, [10, 0, 0, 1]), ("Wi-Fi", [192, 168, 1, 20])];
            let doors = doors.map(|(interface, address)| Door {
                interface: interface.to_owned(),
                address: address.into(),
                has_default_route: false,
            });
            let likeliest = ranked(doors.into())[0];
            assert_eq!(likeliest.to_string(), "192.168.1.20", "{other}");
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_port_is_listened_on_only_at_the_address_that_was_bound() {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let bound = listener.local_addr().unwrap();
        assert!(is_listened_on(bound));
        assert!(!is_listened_on(([127, 0, 0, 2], bound.port()).into()));
    }
}
