//! The links that a player passes on.

use std::net::SocketAddr;

use battleship_play::{Invite, Reach, SavedSeat, narrate::spelled, qr_code};
use battleship_protocol::{Code, Token};
use battleship_words::{Words, say};
use http::Uri;

use crate::channel::{Entered, SharedLink};

/// Far more than a real address needs. It bounds the work of a QR code.
const LONGEST_ADDRESS: usize = 300;

/// The token is in the fragment, which a browser sends to no server and no proxy logs.
pub fn to_seat(invite: &Invite, token: Token) -> Invite {
    let token = serde_json::to_value(token).unwrap_or_default();
    let token = token.as_str().unwrap_or_default();
    Invite {
        link: format!("{}#seat={token}", invite.link),
        reach: invite.reach,
    }
}

/// The invitation to a room of the server at this address. With no usable address, only the code.
pub fn invite(address: &str, code: Code) -> Invite {
    web_link(address, code).unwrap_or_else(|| Invite {
        link: code.to_string(),
        reach: Reach::Anyone,
    })
}

/// The page's own address, or the server's on its network if the page's works for nobody else.
pub fn for_others(own: String, network: Option<SocketAddr>) -> String {
    match (network, web_address(&own)) {
        (Some(network), Some((_, Reach::ThisComputer))) => format!("http://{network}/"),
        _ => own,
    }
}

fn web_link(address: &str, code: Code) -> Option<Invite> {
    let (address, reach) = web_address(address)?;
    let link = format!("{address}/{code}");
    Some(Invite { link, reach })
}

/// It has no final slash.
fn web_address(address: &str) -> Option<(String, Reach)> {
    if address.len() > LONGEST_ADDRESS {
        return None;
    }
    let uri: Uri = address.parse().ok()?;
    let scheme = match uri.scheme_str()? {
        "http" | "ws" => "http",
        "https" | "wss" => "https",
        _ => return None,
    };
    let prefix = uri.path().trim_end_matches('/');
    let host = uri.host()?.trim_matches(['[', ']']).to_ascii_lowercase();
    let address = format!("{scheme}://{}{prefix}", uri.authority()?);
    Some((address, Reach::of(&host)))
}

/// What the page is told on getting into the room or the tournament with this code.
pub fn entered(
    code: Code,
    seat: Option<&SavedSeat>,
    invite: Option<&Invite>,
    words: &Words,
) -> Entered {
    Entered {
        code,
        nick: seat.map(|seat| seat.nick.clone()),
        invitation: invite.map(|invite| shared(invite, words)),
        spelled: say!(
            words,
            "invitation-spelled",
            code = spelled(words, code.as_str())
        ),
    }
}

pub fn shared(invite: &Invite, words: &Words) -> SharedLink {
    let rows = qr_code(&invite.link).unwrap_or_default();
    SharedLink {
        link: invite.link.clone(),
        qr: rows.iter().map(|row| as_hex(row)).collect(),
        reach: invite.reach.text(words),
        is_only_here: invite.reach == Reach::ThisComputer,
    }
}

/// Four squares a digit, with the leftmost in its lowest bit.
fn as_hex(row: &[bool]) -> String {
    let digit = |squares: &[bool]| {
        let bits = squares
            .iter()
            .rfold(0, |bits, &dark| 2 * bits + u8::from(dark));
        format!("{bits:x}")
    };
    row.chunks(4).map(digit).collect()
}
