//! Reads its files and does nothing else: the floor under every command's time.

fn main() -> std::io::Result<()> {
    std::env::args_os().skip(1).try_for_each(|path| std::fs::read(path).map(drop))
}
