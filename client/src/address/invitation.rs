//! An invitation: a server's address, and a game's code.

use std::fmt;

use battleship_protocol::Code;

use super::{Address, BadInvitation, parse::unwrapped};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Invitation {
    pub server: Address,
    pub code: Code,
}

impl Invitation {
    /// Reads an invitation, or a bare code for the `usual` server.
    pub fn read(text: &str, usual: Option<&Address>) -> Result<Self, BadInvitation> {
        let text = trimmed(text);
        if let Ok(code) = text.parse() {
            let server = usual.ok_or(BadInvitation::NoServer)?.clone();
            return Ok(Self { server, code });
        }
        let at_last_slash = text.rsplit_once('/');
        let at_first_space = text.split_once(char::is_whitespace);
        for (server, code) in [at_last_slash, at_first_space].into_iter().flatten() {
            if let Ok(code) = code.parse() {
                let server = server.parse()?;
                return Ok(Self { server, code });
            }
        }
        Err(BadInvitation::Code)
    }

    /// Whether a text is only a code, and so names no server.
    pub fn is_bare_code(text: &str) -> bool {
        trimmed(text).parse::<Code>().is_ok()
    }
}

fn trimmed(text: &str) -> &str {
    unwrapped(text).trim_end_matches(['/', ' '])
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.server, self.code)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn invitations_are_read_as_people_pass_them_on() {
        for (text, url) in [
            ("192.168.1.20:7878/K7MQ2X", "ws://192.168.1.20:7878/ws"),
            ("  192.168.1.20 / k7m-q2x ", "ws://192.168.1.20:7878/ws"),
            ("192.168.1.20:9 K7M Q2X", "ws://192.168.1.20:9/ws"),
            ("my-pc/K7MQ2X", "ws://my-pc:7878/ws"),
            ("MY-PC.LOCAL/K7MQ2X", "ws://my-pc.local:7878/ws"),
            ("games.example.org/K7MQ2X", "wss://games.example.org/ws"),
            ("games.example.org:443/K7MQ2X", "wss://games.example.org/ws"),
            (
                "games.example.org:8080/K7MQ2X",
                "ws://games.example.org:8080/ws",
            ),
            (
                "<HTTPS://Example.org/sea/K7MQ2X/?utm=1>",
                "wss://example.org/sea/ws",
            ),
            (
                "\"wss://example.org:8443/sea/ws/K7MQ2X\".",
                "wss://example.org:8443/sea/ws",
            ),
            ("http://example.org/K7MQ2X", "ws://example.org:80/ws"),
            ("[2001:DB8::1]:99/K7MQ2X", "ws://[2001:db8::1]:99/ws"),
            ("ws://[::1]:7878/K7MQ2X", "ws://[::1]:7878/ws"),
            ("2001:db8::1/K7MQ2X", "ws://[2001:db8::1]:7878/ws"),
            ("k7m-q2x", "ws://usual:7878/ws"),
        ] {
            let read = Invitation::read(text, Some(&"usual".parse().unwrap()))
                .unwrap_or_else(|_| panic!("{text}"));
            assert_eq!(
                (read.server.url().as_str(), read.code.as_str()),
                (url, "K7MQ2X"),
                "{text}"
            );
        }
    }

    #[test]
    fn each_bad_invitation_names_its_fault() {
        for (text, fault) in [
            ("K7MQ2X", BadInvitation::NoServer),
            ("example.org", BadInvitation::Code),
            ("example.org/K7MQ20", BadInvitation::Code),
            ("ftp://example.org/K7MQ2X", BadInvitation::Address),
            ("example.org:99999/K7MQ2X", BadInvitation::Address),
            ("me@example.org/K7MQ2X", BadInvitation::Address),
            ("\x1b[2J/K7MQ2X", BadInvitation::Address),
            ("/K7MQ2X", BadInvitation::Address),
        ] {
            assert_eq!(Invitation::read(text, None), Err(fault), "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(4000))]

        #[test]
        fn whatever_is_read_is_shown_in_plain_ascii_and_reads_back(
            text in r"(wss?://|HTTPS?://)?([a-cW.:\[\]0-9 ]{1,12}|\[::1\]|1\.2\.3\.4|\PC{0,6})(:443|:80|:7878)?(/[wsA.%]{0,3}){0,2}/k7m-?q2x|.{0,30}"
        ) {
            if let Ok(invitation) = Invitation::read(&text, None) {
                let shown = invitation.to_string();
                prop_assert!(shown.chars().all(|c| c.is_ascii_graphic()));
                prop_assert_eq!(Invitation::read(&shown, None), Ok(invitation));
            }
        }
    }
}
