fn main() -> std::process::ExitCode {
    schedlab::command_line()
}
