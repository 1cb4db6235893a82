//! What a friend is sent, and who can use it.

use core::net::IpAddr;

use battleship_words::{Words, say};
use qrcodegen::{QrCode, QrCodeEcc};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Invite {
    /// The whole invitation, code included.
    pub link: String,
    pub reach: Reach,
}

/// The QR code of a link, as rows of dark squares, without the light margin that it needs.
///
/// `None` if the link is too long for one.
pub fn qr_code(link: &str) -> Option<Vec<Vec<bool>>> {
    let code = QrCode::encode_text(link, QrCodeEcc::Low).ok()?;
    let row = |y| (0..code.size()).map(|x| code.get_module(x, y)).collect();
    Some((0..code.size()).map(row).collect())
}

/// Who can get to an address.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    ThisComputer,
    ThisNetwork,
    Anyone,
    /// Anyone, and the server is the player's own computer, which may have a firewall.
    AnyoneLetIn,
}

impl Reach {
    /// Judges a host's name or address, in lower case and without brackets.
    pub fn of(host: &str) -> Self {
        if let Ok(address) = host.parse() {
            return Self::of_address(address);
        }
        if host == "localhost" || host.ends_with(".localhost") {
            Self::ThisComputer
        } else if !host.contains('.') || host.ends_with(".local") {
            Self::ThisNetwork
        } else {
            Self::Anyone
        }
    }

    fn of_address(address: IpAddr) -> Self {
        if address.is_loopback() || address.is_unspecified() {
            return Self::ThisComputer;
        }
        let is_local = match address {
            IpAddr::V4(address) => {
                // 100.64/10 is carrier NAT, and private networks such as Tailscale.
                let is_shared = matches!(address.octets(), [100, 64..128, ..]);
                address.is_private() || address.is_link_local() || is_shared
            }
            IpAddr::V6(address) => address.is_unique_local() || address.is_unicast_link_local(),
        };
        if is_local {
            Self::ThisNetwork
        } else {
            Self::Anyone
        }
    }

    pub fn text(self, words: &Words) -> String {
        let key = match self {
            Self::ThisComputer => "reach-computer",
            Self::ThisNetwork => "reach-network",
            Self::Anyone => "reach-anyone",
            Self::AnyoneLetIn => "reach-internet",
        };
        say!(words, key)
    }
}
