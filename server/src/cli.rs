//! The `battleship-server` program.

use std::{
    io::{self, BufRead, BufReader, Write},
    net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream},
    path::PathBuf,
    pin::pin,
    process::ExitCode,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use battleship_protocol::{Code, DEFAULT_PORT};
use battleship_system::{Hangup, stop_signal};
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::{
    Config, Server,
    log::Log,
    net,
    operator::{self, Layout},
};

/// File descriptors kept for the store, the listeners and the like.
const SPARE_DESCRIPTORS: u32 = 48;

/// Connections that have yielded go on at each poll for I/O. This lets a whole commit's answers be
/// worded first, where tokio's 61 would not.
const TASKS_BETWEEN_POLLS: u32 = 1024;

/// The authoritative Battleship server. With no command, it serves games.
#[derive(Parser)]
#[command(name = "battleship-server", version, about, long_about = None)]
struct Cli {
    #[command(subcommand)]
    task: Option<Task>,
    #[command(flatten)]
    config: Config,
}

#[derive(Subcommand)]
enum Task {
    /// List the rooms and tournaments, oldest first: code, phase, age, last move, players and score
    Rooms {
        /// Write a JSON array, for programs
        #[arg(long)]
        json: bool,
    },
    /// Delete a room, or a tournament with its games, for good, and tell whoever is in it
    Close {
        /// The room's code, such as K7MQ2X
        code: Code,
    },
    /// Copy the SQLite database to a new file, even while a server is using it
    Backup {
        /// The new file, or - to write the backup to standard output
        file: PathBuf,
    },
    /// List the backups and replaced databases that lie beside the SQLite database
    Copies {
        /// Delete these of them for good, instead
        #[arg(long, value_name = "NAME", num_args = 1..)]
        delete: Vec<PathBuf>,
    },
    /// Check a backup, and put it in the place of a stopped server's SQLite database, which is kept
    Restore {
        /// The backup, or - to read it from standard input
        file: PathBuf,
        /// Go on even if some of the backup's rooms cannot be opened
        #[arg(long)]
        accept_damaged_rooms: bool,
    },
    /// Succeed if the server at --listen, on this machine, is healthy
    Health,
    /// Print shell completions
    Completions { shell: clap_complete::Shell },
}

/// Runs the `battleship-server` program, with this process's arguments and variables.
pub fn main() -> ExitCode {
    let mut command = Cli::command().mut_args(with_variable);
    let matches = command.clone().try_get_matches();
    let Cli { task, config } = matches
        .and_then(|matches| Cli::from_arg_matches(&matches))
        .unwrap_or_else(|fault| crate::password::without_stray_word(fault).exit());
    let address = config
        .listen
        .unwrap_or((Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into());
    let outcome = match task {
        None => match Log::start(&config) {
            Ok(log) => return serve_with_log(config, address, log),
            Err(fault) => Err(fault),
        },
        Some(Task::Rooms { json: false }) => operator::rooms(&config, Layout::Table),
        Some(Task::Rooms { json: true }) => operator::rooms(&config, Layout::Json),
        Some(Task::Close { code }) => operator::close(&config, code),
        Some(Task::Backup { file }) => operator::backup(&config, &file),
        Some(Task::Copies { delete }) if delete.is_empty() => operator::list_copies(&config),
        Some(Task::Copies { delete }) => operator::delete_copies(&config, &delete),
        Some(Task::Restore {
            file,
            accept_damaged_rooms,
        }) => operator::restore(&config, &file, accept_damaged_rooms),
        Some(Task::Health) => health(address, config.times.store_timeout),
        Some(Task::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command, "battleship-server", &mut script);
            io::stdout().write_all(&script).map_err(Into::into)
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(fault) => {
            let _ = writeln!(io::stderr(), "{}", complaint(&fault));
            ExitCode::FAILURE
        }
    }
}

fn complaint(fault: &anyhow::Error) -> String {
    format!("battleship-server: {fault:#}")
}

/// Lets a flag's variable set it. An empty one counts as unset, since a compose file passes them so.
fn with_variable(flag: Arg) -> Arg {
    let Some(name) = flag.get_long() else {
        return flag;
    };
    let variable = format!("BATTLESHIP_{}", name.to_uppercase().replace('-', "_"));
    if std::env::var_os(&variable).is_some_and(|value| value.is_empty()) {
        return flag;
    }
    flag.env(variable)
}

/// Even a failure goes through the log: printing it here could wait for ever.
fn serve_with_log(config: Config, address: SocketAddr, log: Log) -> ExitCode {
    match serve(config, address) {
        Ok(()) => ExitCode::SUCCESS,
        Err(fault) => {
            log.end_with_failure(&complaint(&fault));
            ExitCode::FAILURE
        }
    }
}

fn serve(mut config: Config, address: SocketAddr) -> Result<()> {
    // Staying under the limit on open files turns a hang at the door into a clear `server_full`.
    if let Some(possible) = possible_connections() {
        config.limits.max_connections = config.limits.max_connections.min(possible);
    }
    // One core is left to the store: a worker that has to share it makes each shot cost more.
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads((cores - 1).max(1))
        .event_interval(TASKS_BETWEEN_POLLS)
        .enable_all()
        .build()?;
    let outcome = runtime.block_on(serve_until_stopped(config, address));
    // A write that is stuck on the disk must not keep the process alive.
    runtime.shutdown_background();
    outcome
}

async fn serve_until_stopped(config: Config, address: SocketAddr) -> Result<()> {
    #[cfg(unix)]
    survive_file_size_limit()?;
    let mut stop = pin!(stop_signal(Hangup::LeftAlone)?);
    let listener = net::bind(address)
        .with_context(|| format!("cannot listen on {address}: choose another with --listen"))?;
    let address = listener.local_addr()?;
    let max_connections = config.limits.max_connections;
    let server = tokio::select! {
        opened = Server::open(config.clone()) => opened?,
        // Opening can wait long for a lock or a disk. Leaving it half done is as safe as a crash.
        () = &mut stop => {
            tracing::info!("stopped");
            return Ok(());
        }
    };

    let version = env!("CARGO_PKG_VERSION");
    tracing::info!(%address, max_connections, version, "listening");
    net::log_way_in(&config, address);
    server.serve(Some(listener), stop).await;
    tracing::info!("stopped");
    Ok(())
}

/// Raises the limit on open files as far as it goes, and says how many connections that allows.
fn possible_connections() -> Option<u32> {
    if !cfg!(unix) {
        return None;
    }
    let files = rlimit::increase_nofile_limit(u64::MAX).ok()?;
    let files = u32::try_from(files).unwrap_or(u32::MAX);
    let for_players = files.saturating_sub(SPARE_DESCRIPTORS + net::SPARE_CONNECTIONS);
    Some(for_players.max(2))
}

/// With a handler for SIGXFSZ, passing a file size limit is a failed write instead of the end.
#[cfg(unix)]
fn survive_file_size_limit() -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    const SIGXFSZ: SignalKind = SignalKind::from_raw(25);
    // The handler outlives its listener.
    signal(SIGXFSZ).map(drop)
}

fn health(mut address: SocketAddr, patience: Duration) -> Result<()> {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let ask = || {
        let mut stream = TcpStream::connect_timeout(&address, patience)?;
        stream.set_read_timeout(Some(patience))?;
        stream.write_all(b"GET /healthz HTTP/1.0\r\n\r\n")?;
        let mut status = String::new();
        BufReader::new(io::Read::take(stream, 100))
            .read_line(&mut status)
            .map(|_| status)
    };
    let status = ask().with_context(|| format!("no server answers at {address}"))?;
    ensure!(
        status.split(' ').nth(1) == Some("200"),
        "the server is not healthy: {:?}",
        status.trim()
    );
    Ok(())
}
