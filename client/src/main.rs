//! Battleship in the terminal. `docs/architecture.md` maps these modules.

mod address;
mod app;
mod cli;
mod event_loop;
mod fault;
mod files;
mod input;
mod link;
mod output;
mod seat_list;
mod settings;
mod visit;

use std::{
    env,
    ffi::OsString,
    io::{self, Write},
    process::ExitCode,
};

use crate::{
    app::{App, Exit},
    cli::Launch,
    event_loop::EventLoop,
    fault::Fault,
    files::Home,
    output::{can_draw, choose_mode, for_lines},
    settings::{Setting, system_language},
};

fn main() -> ExitCode {
    #[cfg(feature = "host")]
    if let Some(outcome) = visit::serve_if_named_so() {
        return outcome;
    }
    // Whoever reads these may be gone, and that is no reason to panic.
    match run() {
        Exit::Quietly => ExitCode::SUCCESS,
        Exit::Saying(text) => {
            let _ = writeln!(io::stdout(), "{}", for_lines(&text));
            ExitCode::SUCCESS
        }
        Exit::Failing(error) => {
            let _ = writeln!(io::stderr(), "{}", for_lines(&error));
            ExitCode::FAILURE
        }
    }
}

fn run() -> Exit {
    let arguments: Vec<OsString> = env::args_os().collect();
    let home = Home::find();
    let (mut settings, mut warning) = home.settings.load();
    let chosen_language = cli::language(&arguments).or(settings.lang);
    settings.lang = chosen_language.or_else(system_language);

    let launch = match cli::read(&arguments, &mut settings) {
        Ok(launch) => launch,
        Err(exit) => return exit,
    };
    if launch.nick.is_some() {
        let remembered = home.settings.remember(&settings, Setting::NICK);
        warning = warning.or(remembered.err());
    }

    let words = settings.words();
    let mode = choose_mode(settings.plain);
    let mut app = App::new(settings, mode);
    app.set_can_draw(can_draw());
    match run_app(app, home, launch, warning) {
        Ok(exit) => exit,
        Err(cause) => Exit::Failing(Fault::Terminal(cause.kind()).text(words)),
    }
}

fn run_app(app: App, home: Home, launch: Launch, warning: Option<Fault>) -> io::Result<Exit> {
    // The link has a thread of its own, so that it stays alive while the terminal is slow.
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(1)
        .enable_all()
        .build()?;
    let exit = runtime.block_on(async {
        let event_loop = EventLoop::new(app, home, launch.nick)?;
        event_loop.run(launch.first_screen, warning).await
    });
    runtime.shutdown_background();
    exit
}

/// The same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(3),
        failure_persistence: None,
        ..Default::default()
    }
}
