fn main() -> std::process::ExitCode {
    zsheet::__main()
}
