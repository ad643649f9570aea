fn main() -> std::process::ExitCode {
    zsheet::cli::main()
}
