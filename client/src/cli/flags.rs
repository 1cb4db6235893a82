//! The values of one command's flags and arguments. A bad one ends the program with a complaint.

use std::{path::PathBuf, str::FromStr};

use battleship_play::{
    presets::{Named, PRESETS, TURNS, YES_NO, named, playable, read_fleet, read_seconds},
    read_text,
};
use battleship_protocol::{Code, Nick, Rules, Setup};
use battleship_words::{Words, say};
use clap::ArgMatches;

use crate::{
    address::{Address, BadInvitation, Invitation},
    app::Exit,
    fault::{Fault, printable},
    settings::Settings,
};

pub struct Flags<'a> {
    pub matches: &'a ArgMatches,
    pub words: &'a Words,
}

impl Flags<'_> {
    pub fn text(&self, name: &str) -> Option<&str> {
        self.matches.get_one::<String>(name).map(String::as_str)
    }

    pub fn path(&self, name: &str) -> Option<PathBuf> {
        self.matches.get_one(name).cloned()
    }

    /// The grammar has already refused any other value.
    pub fn one_of<T: Copy>(&self, name: &str, choices: &[Named<T>]) -> Option<T> {
        named(choices, self.text(name)?)
    }

    pub fn parsed<T: FromStr>(&self, name: &str) -> Result<Option<T>, Exit> {
        self.read_with(name, |text| text.parse().ok())
    }

    fn read_with<T>(&self, name: &str, read: fn(&str) -> Option<T>) -> Result<Option<T>, Exit> {
        let Some(text) = self.text(name) else {
            return Ok(None);
        };
        read(text).map(Some).ok_or_else(|| {
            let flag = format!("--{name}");
            Exit::Failing(say!(
                self.words,
                "cli-value",
                argument = flag,
                value = printable(text)
            ))
        })
    }

    pub fn nick(&self) -> Result<Option<Nick>, Exit> {
        let nick = self.text("nick").map(read_text).transpose();
        nick.map_err(|fault| {
            let reason = Fault::Text(fault).text(self.words);
            Exit::Failing(format!("--nick: {reason}"))
        })
    }

    pub fn code(&self) -> Result<Option<Code>, Exit> {
        let code = self.text("code").map(str::parse).transpose();
        code.map_err(|_| self.bad_invitation(BadInvitation::Code))
    }

    /// `--server`, or else the last server that was used.
    pub fn server(&self, settings: &Settings) -> Result<Option<Address>, Exit> {
        let Some(text) = self.text("server") else {
            return Ok(settings.server.clone());
        };
        let address = text.parse().map_err(|fault| self.bad_invitation(fault))?;
        Ok(Some(address))
    }

    /// An invitation with spaces in it comes as several arguments.
    pub fn invitation_text(&self) -> String {
        let pieces = self.matches.get_many::<String>("invitation");
        let pieces: Vec<String> = pieces.unwrap_or_default().cloned().collect();
        pieces.join(" ")
    }

    pub fn invitation(&self, settings: &Settings) -> Result<Invitation, Exit> {
        let usual_server = self.server(settings)?;
        let read = Invitation::read(&self.invitation_text(), usual_server.as_ref());
        read.map_err(|fault| self.bad_invitation(fault))
    }

    fn bad_invitation(&self, fault: BadInvitation) -> Exit {
        Exit::Failing(Fault::Invitation(fault).text(self.words))
    }

    /// A flag overrides its preset.
    pub fn rules(&self) -> Result<Rules, Exit> {
        let mut setup = Setup::default();
        if let Some(preset) = self.one_of("preset", PRESETS) {
            preset.apply(&mut setup);
        }
        if let Some(touching) = self.one_of("touching", YES_NO) {
            setup.touching = touching;
        }
        if let Some(turn) = self.one_of("turn", TURNS) {
            setup.turn = turn;
        }
        // What cannot be read becomes a value that the rules refuse, and they say what is allowed.
        if let Some(size) = self.text("size") {
            setup.size = size.parse().unwrap_or(0);
        }
        if let Some(fleet) = self.text("fleet") {
            setup.fleet = read_fleet(fleet).unwrap_or_default();
        }
        if let Some(seconds @ 1..) = self.read_with("clock", read_seconds)? {
            setup.clock_ms = Some(seconds.saturating_mul(1000));
        }
        playable(&setup).map_err(|fault| Exit::Failing(Fault::Rules(fault).text(self.words)))
    }
}
