//! The help, the man page and shell completions, all made from the grammar.

use battleship_words::{Words, say};
use clap_complete::Shell;

use super::grammar;

pub fn help(words: &Words) -> String {
    grammar::command(words).render_help().to_string()
}

pub fn completions(words: &Words, shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(
        shell,
        &mut grammar::command(words),
        "battleship",
        &mut script,
    );
    String::from_utf8_lossy(&script).into_owned()
}

/// One page tells of everything, so each command's own flags follow the general help.
pub fn man_page(words: &Words) -> String {
    let mut built = grammar::command(words);
    built.build();
    let mut sections: Vec<String> = built.get_subcommands().filter_map(own_flags).collect();
    sections.push(say!(words, "man-files"));

    let command = grammar::command(words).after_long_help(sections.join("\n"));
    let mut page = Vec::new();
    let rendered = clap_mangen::Man::new(command).render(&mut page);
    rendered.expect("a vector takes any write");
    String::from_utf8_lossy(&page).into_owned()
}

/// `None` if the command has only the flags that all have.
fn own_flags(command: &clap::Command) -> Option<String> {
    let mut entries = Vec::new();
    for flag in command.get_arguments().filter(|it| !it.is_global_set()) {
        let help = flag.get_help().cloned().unwrap_or_default();
        entries.push(format!("{flag}\n    {help}\n"));
    }
    if entries.is_empty() {
        return None;
    }
    let name = command.get_name();
    Some(format!("battleship {name}\n\n{}", entries.join("\n")))
}
