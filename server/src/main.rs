fn main() -> std::process::ExitCode {
    battleship_server::main()
}
