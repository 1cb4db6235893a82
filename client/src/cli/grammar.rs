//! The commands and flags, described in the player's language.

use std::path::PathBuf;

use battleship_play::presets::{LEVELS, Named, PRESETS, TURNS, YES_NO};
use battleship_words::{Language, Words, say};
use clap::{Arg, ArgAction, ValueEnum, builder::PossibleValuesParser, value_parser};
use clap_complete::Shell;

/// In a command's help, the flags that all commands take come after its own.
const AFTER_OWN_FLAGS: usize = 100;

pub fn command(words: &Words) -> clap::Command {
    let grammar = Grammar { words };
    let version = grammar
        .flag("version", "flag-version")
        .short('V')
        .action(ArgAction::Version)
        .display_order(AFTER_OWN_FLAGS + 1);
    grammar
        .command("battleship", "about")
        .version(env!("CARGO_PKG_VERSION"))
        .disable_version_flag(true)
        .disable_help_subcommand(true)
        .subcommand_help_heading(say!(words, "heading-commands"))
        .subcommand_value_name(say!(words, "value-command"))
        .args(grammar.flags_of_every_command())
        .arg(version)
        .subcommands(grammar.commands_that_play())
        .subcommands(grammar.other_commands())
}

/// Builds the parts. `help`, `about` and `value` are always the keys of messages.
struct Grammar<'a> {
    words: &'a Words,
}

impl Grammar<'_> {
    fn commands_that_play(&self) -> [clap::Command; 6] {
        let level = self.one_of("level", "flag-level", names(LEVELS));
        let computer = self.one_of("computer", "flag-computer", names(LEVELS));
        let port = self.valued("port", "flag-port", "value-port");
        let listen = self.valued("listen", "flag-listen", "value-address");
        let server = self.valued("server", "flag-server", "value-server");
        let code = self.operand("code", "flag-code", "value-code");
        let invitation = self
            .operand("invitation", "flag-invitation", "value-invitation")
            .num_args(1..)
            .required(true);
        let rules = self.rule_flags();
        [
            self.command("solo", "command-solo").arg(level).args(&rules),
            self.command("host", "command-host")
                .args([port, listen.conflicts_with("port")])
                .args(&rules),
            self.command("create", "command-create")
                .args([&server, &computer])
                .args(&rules),
            self.command("join", "command-join")
                .args([&invitation, &server]),
            self.command("resume", "command-resume").arg(code),
            self.command("watch", "command-watch")
                .args([&invitation, &server]),
        ]
    }

    fn other_commands(&self) -> [clap::Command; 5] {
        let record = self
            .operand("record", "flag-record", "value-file")
            .value_parser(value_parser!(PathBuf));
        let shells = Shell::value_variants().iter().map(ToString::to_string);
        let shell = self
            .operand("shell", "flag-shell", "value-shell")
            .value_parser(PossibleValuesParser::new(shells))
            .hide_possible_values(true)
            .required(true);
        [
            self.command("replay", "command-replay").arg(record),
            self.command("settings", "command-settings"),
            self.command("completions", "command-completions")
                .arg(shell),
            self.command("man", "command-man"),
            clap::Command::new("help").hide(true),
        ]
    }

    fn rule_flags(&self) -> [Arg; 6] {
        let flags = [
            self.one_of("preset", "flag-preset", names(PRESETS)),
            self.flag("size", "flag-size").value_name("6..12"),
            self.one_of("touching", "flag-touching", names(YES_NO)),
            self.one_of("turn", "flag-turn", names(TURNS)),
            self.flag("fleet", "flag-fleet").value_name("5,4,3,3,2"),
            self.valued("clock", "flag-clock", "value-time"),
        ];
        flags.map(|flag| flag.help_heading(say!(self.words, "rules-title")))
    }

    fn flags_of_every_command(&self) -> [Arg; 8] {
        let languages = Language::ALL.iter().map(|it| it.code()).collect();
        let flags = [
            self.valued("nick", "flag-nick", "value-name"),
            self.one_of("lang", "flag-lang", languages),
            self.flag("plain", "flag-plain").action(ArgAction::SetTrue),
            self.flag("ascii", "flag-ascii").action(ArgAction::SetTrue),
            self.flag("mute", "flag-mute").action(ArgAction::SetTrue),
            self.flag("speak", "flag-speak").action(ArgAction::SetTrue),
            self.valued("ca-file", "flag-ca-file", "value-file")
                .value_parser(value_parser!(PathBuf)),
            self.flag("help", "flag-help")
                .short('h')
                .action(ArgAction::Help),
        ];
        flags.map(|flag| {
            flag.global(true)
                .help_heading(say!(self.words, "heading-options"))
                .display_order(AFTER_OWN_FLAGS)
        })
    }

    /// A command, with clap's own English taken out of its help.
    fn command(&self, name: &'static str, about: &str) -> clap::Command {
        let usage = say!(self.words, "heading-usage");
        clap::Command::new(name)
            .about(say!(self.words, about))
            .disable_help_flag(true)
            .args_override_self(true)
            .next_help_heading(say!(self.words, "heading-options"))
            .help_template(format!("{{about}}\n\n{usage} {{usage}}\n\n{{all-args}}"))
    }

    fn flag(&self, name: &'static str, help: &str) -> Arg {
        Arg::new(name).long(name).help(say!(self.words, help))
    }

    fn valued(&self, name: &'static str, help: &str, value: &str) -> Arg {
        self.flag(name, help).value_name(say!(self.words, value))
    }

    fn one_of(&self, name: &'static str, help: &str, values: Vec<&'static str>) -> Arg {
        self.flag(name, help)
            .value_name(values.join("|"))
            .value_parser(PossibleValuesParser::new(values))
            .ignore_case(true)
            .hide_possible_values(true)
    }

    /// An argument that is known by its position.
    fn operand(&self, name: &'static str, help: &str, value: &str) -> Arg {
        self.valued(name, help, value)
            .long(None)
            .help_heading(say!(self.words, "heading-arguments"))
    }
}

fn names<T>(choices: &[Named<T>]) -> Vec<&'static str> {
    choices.iter().map(|choice| choice.name).collect()
}
