//! What the command line asks for.

mod grammar;

use std::{
    ffi::OsString,
    net::{Ipv6Addr, SocketAddr},
    path::PathBuf,
    str::FromStr,
};

use battleship_protocol::{Nick, Rules, Setup};
use battleship_words::{Language, Words, say};
use clap::{
    ArgMatches,
    error::{ContextKind, ErrorKind},
};

use crate::{
    app::{Plan, Start},
    choices::{LEVELS, Names, PRESETS, TURNS, YES_NO, named, playable, read_fleet},
    fault::{Fault, printable},
    files::Place,
    invitation::{Address, BadInvitation, DEFAULT_PORT, Invitation},
    settings::Settings,
};

pub enum Asked {
    /// Help, a version, completions or the man page.
    Text(String),
    Run {
        start: Start,
        nick: Option<Nick>,
    },
}

/// Looks ahead for `--lang`, since even the help and the errors are in that language.
pub fn language(arguments: &[OsString]) -> Option<Language> {
    let arguments: Vec<_> = arguments
        .iter()
        .map(|argument| argument.to_string_lossy())
        .collect();
    let mut pieces = arguments
        .iter()
        .flat_map(|argument| argument.splitn(2, '='));
    pieces
        .find(|&piece| piece == "--lang")
        .and(pieces.next())
        .and_then(Language::from_tag)
}

/// Reads the arguments. The flags that are also settings change `settings`, for this run.
pub fn read(
    arguments: &[OsString],
    words: &Words,
    settings: &mut Settings,
) -> Result<Asked, String> {
    let matches = match grammar::command(words).try_get_matches_from(arguments) {
        Ok(matches) => matches,
        Err(shown) if !shown.use_stderr() => {
            return Ok(Asked::Text(shown.to_string().trim_end().to_owned()));
        }
        Err(fault) => return Err(complaint(&fault, words)),
    };
    let flags = Flags {
        matches: matches.subcommand().map_or(&matches, |(_, inner)| inner),
        words,
    };
    let nick = flags
        .text("nick")
        .map(str::parse::<Nick>)
        .transpose()
        .map_err(|fault| format!("--nick: {}", Fault::Text(fault).words(words)))?;
    settings.nick = nick.clone().or(settings.nick.take());
    settings.plain |= flags.matches.get_flag("plain");
    settings.mute |= flags.matches.get_flag("mute");
    settings.speak |= flags.matches.get_flag("speak");
    settings.ca_file = flags
        .matches
        .get_one("ca-file")
        .cloned()
        .or(settings.ca_file.take());

    let bad_address = |fault| Fault::Invitation(fault).words(words);
    let server = || -> Result<Option<Address>, String> {
        Ok(flags
            .text("server")
            .map(str::parse)
            .transpose()
            .map_err(bad_address)?
            .or(settings.server.clone()))
    };
    let invitation = || {
        let pieces: Vec<&str> = flags
            .matches
            .get_many::<String>("invitation")
            .into_iter()
            .flatten()
            .map(String::as_str)
            .collect();
        Invitation::read(&pieces.join(" "), server()?.as_ref()).map_err(bad_address)
    };
    let create = |place, computer| {
        Ok::<_, String>(Start::Play(Plan::Create {
            place,
            rules: flags.rules()?,
            computer,
        }))
    };
    let start = match matches.subcommand_name() {
        None => Start::Menu,
        Some("solo") => create(
            Place::Solo,
            flags.one_of("level", LEVELS).or(Some(settings.level)),
        )?,
        Some("host") => {
            let everywhere = (
                Ipv6Addr::UNSPECIFIED,
                flags.parsed("port")?.unwrap_or(DEFAULT_PORT),
            )
                .into();
            create(
                Place::Hosted(flags.parsed::<SocketAddr>("listen")?.unwrap_or(everywhere)),
                None,
            )?
        }
        Some("create") => {
            let server = server()?.ok_or_else(|| say!(words, "cli-no-server"))?;
            create(Place::Server(server), flags.one_of("computer", LEVELS))?
        }
        Some("join") => Start::Play(Plan::Join(invitation()?)),
        Some("watch") => Start::Play(Plan::Watch(invitation()?)),
        Some("resume") => {
            let code = flags
                .text("code")
                .map(str::parse)
                .transpose()
                .map_err(|_| bad_address(BadInvitation::Code))?;
            Start::Play(Plan::Resume { code, nick: None })
        }
        Some("replay") => flags
            .matches
            .get_one::<PathBuf>("record")
            .cloned()
            .map_or(Start::Records, Start::Record),
        Some("help") => {
            return Ok(Asked::Text(
                grammar::command(words).render_help().to_string(),
            ));
        }
        Some("settings") => Start::Settings,
        Some(_) => return Ok(Asked::Text(manual(words, flags.parsed("shell")?))),
    };
    Ok(Asked::Run { start, nick })
}

/// Completions for a shell, or else the man page.
fn manual(words: &Words, shell: Option<clap_complete::Shell>) -> String {
    let (mut command, mut text) = (grammar::command(words), Vec::new());
    match shell {
        Some(shell) => clap_complete::generate(shell, &mut command, "battleship", &mut text),
        None => {
            // One page tells of everything, so each command's own help follows as it is.
            let mut built = command.clone().term_width(72);
            built.build();
            let own_flags = |sub: &clap::Command| {
                let own = sub
                    .get_arguments()
                    .filter(|arg| !arg.is_global_set())
                    .map(|arg| {
                        format!(
                            "{arg}\n    {}\n",
                            arg.get_help().cloned().unwrap_or_default()
                        )
                    });
                Some(own.collect::<Vec<_>>().join("\n"))
                    .filter(|own| !own.is_empty())
                    .map(|own| format!("battleship {}\n\n{own}", sub.get_name()))
            };
            let details: Vec<String> = built
                .get_subcommands()
                .filter_map(own_flags)
                .chain([say!(words, "man-files")])
                .collect();
            clap_mangen::Man::new(command.after_long_help(details.join("\n")))
                .render(&mut text)
                .expect("a vector takes any write");
        }
    }
    String::from_utf8_lossy(&text).into_owned()
}

fn complaint(fault: &clap::Error, words: &Words) -> String {
    let about = |kind| {
        fault
            .get(kind)
            .map(|value| printable(value.to_string().trim_end_matches("...")))
            .unwrap_or_default()
    };
    let (argument, value) = (
        about(ContextKind::InvalidArg) + &about(ContextKind::InvalidSubcommand),
        about(ContextKind::InvalidValue),
    );
    let key = match fault.kind() {
        ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand => "cli-unknown",
        ErrorKind::MissingRequiredArgument => "cli-missing",
        ErrorKind::InvalidValue if value.is_empty() => "cli-missing",
        ErrorKind::ArgumentConflict => "cli-conflict",
        _ => "cli-value",
    };
    say!(
        words,
        key,
        argument = argument,
        value = value,
        other = about(ContextKind::PriorArg)
    )
}

struct Flags<'a> {
    matches: &'a ArgMatches,
    words: &'a Words,
}

impl Flags<'_> {
    fn text(&self, name: &str) -> Option<&str> {
        self.matches
            .try_get_one::<String>(name)
            .ok()?
            .map(String::as_str)
    }

    fn one_of<T: Copy>(&self, name: &str, choices: &Names<T>) -> Option<T> {
        named(choices, self.text(name)?)
    }

    fn parsed<T: FromStr>(&self, name: &str) -> Result<Option<T>, String> {
        let complain = |text| {
            say!(
                self.words,
                "cli-value",
                argument = format!("--{name}"),
                value = printable(text)
            )
        };
        self.text(name)
            .map(|text| text.parse().map_err(|_| complain(text)))
            .transpose()
    }

    /// A flag overrides its preset.
    fn rules(&self) -> Result<Rules, String> {
        let mut setup = Setup::default();
        self.one_of("preset", PRESETS)
            .into_iter()
            .for_each(|preset| preset.apply(&mut setup));
        setup.size = self
            .text("size")
            .map_or(setup.size, |size| size.parse().unwrap_or(0));
        setup.touching = self.one_of("touching", YES_NO).unwrap_or(setup.touching);
        setup.turn = self.one_of("turn", TURNS).unwrap_or(setup.turn);
        setup.fleet = self
            .text("fleet")
            .map_or(setup.fleet, |fleet| read_fleet(fleet).unwrap_or_default());
        setup.clock_ms = self
            .parsed::<u32>("clock")?
            .filter(|&seconds| seconds > 0)
            .map(|seconds| seconds.saturating_mul(1000));
        playable(&setup).map_err(|fault| Fault::Rules(fault).words(self.words))
    }
}
