//! Battleship in the terminal. `docs/architecture.md` maps these modules.

mod app;
mod audio;
mod choices;
mod cli;
mod driver;
mod fault;
mod files;
mod host;
mod invitation;
mod keyboard;
mod link;
mod plain;
mod reach;
mod record;
mod screen;
mod session;
mod settings;
mod terminal;

use std::{
    env,
    io::{self, Write},
    process::ExitCode,
};

use battleship_words::{Language, Words, say};

use crate::{
    app::App,
    cli::Asked,
    driver::{Driver, Ending},
    files::Home,
    settings::Setting,
};

fn main() -> ExitCode {
    // Whoever reads these may be gone, and that is no reason to panic.
    match run() {
        Ok(last_words) => {
            let _ = last_words.map(|text| writeln!(io::stdout(), "{}", terminal::for_lines(&text)));
            ExitCode::SUCCESS
        }
        Err(error) => {
            let _ = writeln!(io::stderr(), "{}", terminal::for_lines(&error));
            ExitCode::FAILURE
        }
    }
}

fn run() -> Ending {
    let (home, arguments) = (Home::find(), env::args_os().collect::<Vec<_>>());
    let (mut settings, mut warning) = home.settings();
    let system = || sys_locale::get_locales().find_map(|tag| Language::from_tag(&tag));
    let language = cli::language(&arguments)
        .or(settings.lang)
        .or_else(system)
        .unwrap_or_default();
    let words = Words::new(language);

    let (start, nick) = match cli::read(&arguments, &words, &mut settings)? {
        Asked::Text(text) => return Ok(Some(text)),
        Asked::Run { start, nick } => (start, nick),
    };
    if nick.is_some() {
        warning = warning.or(home.remember(&settings, Setting::Nick).err());
    }
    let mode = terminal::mode(settings.plain);
    let app = App::new(words, settings, mode, rand::random());
    let play = || {
        // The link has a thread of its own, so that it stays alive while the terminal is slow.
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()?;
        let ending =
            runtime.block_on(async { Driver::new(app, home, nick)?.run(start, warning).await });
        runtime.shutdown_background();
        ending
    };
    play().unwrap_or_else(|cause: io::Error| {
        Err(say!(
            Words::new(language),
            "fault-terminal",
            cause = cause.to_string()
        ))
    })
}

#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(3);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
