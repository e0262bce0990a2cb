//! What every fuzz target asserts. An input's last byte picks the target.

#![forbid(unsafe_code)]

use isa_common::{Isa, ListOptions};

/// What survives a trip through the listing.
#[derive(Clone, Copy, PartialEq)]
pub enum Keeps {
    /// Any bytes, exactly.
    Bytes,
    /// The listing of a sound program.
    Text,
}

/// No bytes cause a panic, and `recode` and the listing give back what they were given.
pub fn decode<T: Isa + Copy>(
    targets: &[T],
    keeps: Keeps,
    input: &[u8],
    recode: impl Fn(T, &[u8]) -> Option<Vec<u8>>,
) {
    let Some((target, program)) = split(targets, input) else {
        return;
    };
    if let Some(again) = recode(*target, program) {
        assert!(again == program, "decoding and encoding changes the bytes");
    }
    let _ = target.explain(program);
    let _ = target.list(
        program,
        ListOptions { addresses: true, ..ListOptions::PLAIN },
        &mut String::new(),
    );
    round_trip(target, keeps, program);
}

/// No text causes a panic. An error points into the text, and a program survives its listing.
pub fn assemble<T: Isa>(targets: &[T], keeps: Keeps, input: &[u8]) {
    let Some((target, source)) = split(targets, input) else {
        return;
    };
    let source = String::from_utf8_lossy(source);
    match target.assemble(&source) {
        // An address may ask for megabytes of zeros, which would only slow the search.
        Ok(program) if program.len() > 1 << 16 => {}
        Ok(program) => round_trip(target, keeps, &program),
        Err(errors) => {
            assert!(!errors.to_string().is_empty());
            assert!(errors.0.iter().all(|error| source.get(error.span()).is_some()));
        }
    }
}

fn split<'t, 'i, T>(targets: &'t [T], input: &'i [u8]) -> Option<(&'t T, &'i [u8])> {
    let (choice, rest) = input.split_last()?;
    Some((&targets[usize::from(*choice) % targets.len()], rest))
}

fn round_trip(target: &dyn Isa, keeps: Keeps, program: &[u8]) {
    let is_faultless = !target.check(program).iter().any(|finding| finding.is_error());
    let mut listing = String::new();
    let is_sound = target.list(program, ListOptions::default(), &mut listing).is_ok();
    assert!(is_sound || !is_faultless, "check passes what the listing calls faulty:\n{listing}");
    if keeps == Keeps::Text && !is_sound {
        return;
    }
    let again =
        target.assemble(&listing).unwrap_or_else(|errors| panic!("{errors}\nin\n{listing}"));
    match keeps {
        Keeps::Bytes => assert!(again == program, "other bytes come from\n{listing}"),
        Keeps::Text => {
            assert_eq!(statements(&target.listing(&again).unwrap()), statements(&listing))
        }
    }
}

/// The lines that aren't comments. A comment may tell of bytes that text can't hold.
fn statements(listing: &str) -> Vec<&str> {
    listing.lines().filter(|line| !line.starts_with("//")).collect()
}
