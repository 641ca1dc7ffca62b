fn main() -> std::process::ExitCode {
    qiju::run_command_line()
}
