//! Reads its files as `gpu-isa` does, and does nothing else: the floor under every command's time.

#![forbid(unsafe_code)]

#[path = "../../../../cli/src/buffer.rs"]
mod buffer;

fn main() -> std::io::Result<()> {
    let mut buffer = buffer::Buffer::default();
    for path in std::env::args_os().skip(1) {
        let file = std::fs::File::open(path)?;
        buffer.read(&file, || Ok(file.metadata()?.len()), usize::MAX)?;
    }
    Ok(())
}
