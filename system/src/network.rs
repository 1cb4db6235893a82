//! This computer's own addresses. Nothing here sends a packet.

use std::{
    fs, io,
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
    let door = |it: Interface| Door {
        address: it.ip(),
        interface: it.name,
    };
    // Only Linux has this file. Elsewhere the interfaces' names decide.
    let routes = fs::read_to_string("/proc/net/route").unwrap_or_default();
    ranked(
        usable.into_iter().map(door).collect(),
        default_route(&routes),
    )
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

/// The interface of the cheapest default route in Linux's table.
fn default_route(table: &str) -> Option<&str> {
    let mut defaults: Vec<(u32, &str)> = Vec::new();
    for line in table.lines() {
        let fields: Vec<&str> = line.split_whitespace().collect();
        if let [interface, "00000000", _, _, _, _, metric, "00000000", ..] = fields[..] {
            defaults.push((metric.parse().unwrap_or(u32::MAX), interface));
        }
    }
    let (_metric, interface) = defaults.into_iter().min()?;
    Some(interface)
}

fn ranked(mut doors: Vec<Door>, default_route: Option<&str>) -> Vec<IpAddr> {
    let is_one_of = |door: &Door, starts: &[&str]| {
        let name = door.interface.to_lowercase();
        starts.iter().any(|it| name.starts_with(it))
    };
    // What speaks against a door, the gravest first.
    doors.sort_by_key(|door| {
        [
            default_route != Some(&door.interface),
            is_one_of(door, INWARD_INTERFACES),
            is_one_of(door, TUNNELS),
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

    fn order(default_route: Option<&str>) -> Vec<String> {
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
        });
        let addresses = ranked(doors.into(), default_route);
        addresses.iter().map(IpAddr::to_string).collect()
    }

    #[test]
    fn the_default_route_comes_first_and_a_vpn_last() {
        let table = "Iface Destination Gateway Flags RefCnt Use Metric Mask MTU
            wg0 00000000 00000000 0001 0 0 0 00000080 0
            eth0 00000000 0100000A 0003 0 0 700 00000000 0
            wlan0 00000000 0101A8C0 0003 0 0 600 00000000 0";
        assert_eq!(
            order(default_route(table)),
            ["192.168.1.20", "10.0.0.5", "100.64.0.7", "10.8.0.2"]
        );
        assert_eq!(order(default_route(""))[..2], ["10.0.0.5", "192.168.1.20"]);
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
            });
            let likeliest = ranked(doors.into(), None)[0];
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
