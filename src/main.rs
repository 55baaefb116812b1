fn main() -> std::process::ExitCode {
    vsp::run()
}
