//! The commands and flags, described in the player's language.

use battleship_words::{Language, Words, say};
use clap::{Arg, ArgAction, Command, ValueEnum, builder::PossibleValuesParser, value_parser};

use crate::choices::{LEVELS, Names, PRESETS, TURNS, YES_NO};

pub fn command(words: &Words) -> Command {
    let flag = |name: &'static str| {
        Arg::new(name)
            .long(name)
            .help(say!(words, format!("flag-{name}")))
    };
    let switch = |name| flag(name).action(ArgAction::SetTrue);
    let valued = |name, value: &str| flag(name).value_name(say!(words, format!("value-{value}")));
    let one_of = |name, values: Vec<&'static str>| {
        flag(name)
            .value_name(values.join("|"))
            .value_parser(PossibleValuesParser::new(values))
            .ignore_case(true)
            .hide_possible_values(true)
    };
    let operand = |name: &'static str, value: &str| {
        valued(name, value)
            .long(None)
            .help_heading(say!(words, "heading-arguments"))
    };
    let sub = |name: &'static str| {
        frame(
            Command::new(name).about(say!(words, format!("command-{name}"))),
            words,
        )
    };

    let rules = [
        one_of("preset", names(PRESETS)),
        flag("size").value_name("8..12"),
        one_of("touching", names(YES_NO)),
        one_of("turn", names(TURNS)),
        flag("fleet").value_name("5,4,3,3,2"),
        valued("clock", "seconds"),
    ]
    .map(|arg| arg.help_heading(say!(words, "rules-title")));
    let entry = [
        operand("invitation", "invitation")
            .num_args(1..)
            .required(true),
        valued("server", "server"),
    ];
    let shells = clap_complete::Shell::value_variants()
        .iter()
        .map(ToString::to_string);
    let everywhere = [
        valued("nick", "name"),
        one_of(
            "lang",
            Language::ALL
                .iter()
                .map(|language| language.code())
                .collect(),
        ),
        switch("plain"),
        switch("mute"),
        switch("speak"),
        valued("ca-file", "file").value_parser(value_parser!(std::path::PathBuf)),
        flag("help").short('h').action(ArgAction::Help),
    ]
    .map(|arg| {
        arg.global(true)
            .help_heading(say!(words, "heading-options"))
            .display_order(100)
    });

    frame(
        Command::new("battleship").about(say!(words, "about")),
        words,
    )
    .version(env!("CARGO_PKG_VERSION"))
    .disable_version_flag(true)
    .disable_help_subcommand(true)
    .subcommand_help_heading(say!(words, "heading-commands"))
    .subcommand_value_name(say!(words, "value-command"))
    .args(everywhere)
    .arg(
        flag("version")
            .short('V')
            .action(ArgAction::Version)
            .display_order(101),
    )
    .subcommands([
        sub("solo").arg(one_of("level", names(LEVELS))).args(&rules),
        sub("host")
            .args([
                valued("port", "port"),
                valued("listen", "address").conflicts_with("port"),
            ])
            .args(&rules),
        sub("create")
            .args([
                valued("server", "server"),
                one_of("computer", names(LEVELS)),
            ])
            .args(&rules),
        sub("join").args(&entry),
        sub("resume").arg(operand("code", "code")),
        sub("watch").args(&entry),
        sub("replay")
            .arg(operand("record", "file").value_parser(value_parser!(std::path::PathBuf))),
        sub("settings"),
        sub("completions").arg(
            operand("shell", "shell")
                .value_parser(PossibleValuesParser::new(shells))
                .hide_possible_values(true)
                .required(true),
        ),
        sub("man"),
        Command::new("help").hide(true),
    ])
}

/// Takes clap's own English out of a command's help.
fn frame(command: Command, words: &Words) -> Command {
    command
        .disable_help_flag(true)
        .args_override_self(true)
        .next_help_heading(say!(words, "heading-options"))
        .help_template(format!(
            "{{about}}\n\n{} {{usage}}\n\n{{all-args}}",
            say!(words, "heading-usage")
        ))
}

fn names<T>(choices: &Names<T>) -> Vec<&'static str> {
    choices.iter().map(|&(name, _)| name).collect()
}
