//! The clock.

use std::time::{Duration, Instant};

/// How long each job is repeated for.
const BUDGET: Duration = Duration::from_millis(300);
const MIN_ROUNDS: u32 = 5;
/// After this long, fewer rounds will do.
const PATIENCE: Duration = Duration::from_secs(8);

/// The shortest time of each job, in seconds. They take turns, so that noise hits all alike.
pub fn fastest<const N: usize>(mut jobs: [&mut dyn FnMut(); N]) -> [f64; N] {
    let (start, mut best) = (Instant::now(), [f64::INFINITY; N]);
    for round in 0.. {
        if start.elapsed() > if round < MIN_ROUNDS { PATIENCE } else { BUDGET * N as u32 } {
            break;
        }
        for (job, best) in jobs.iter_mut().zip(&mut best) {
            let start = Instant::now();
            job();
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    best
}

/// To three digits.
pub fn milliseconds(seconds: f64) -> String {
    let decimals = (-1.0 - seconds.log10().floor()).max(0.0) as usize;
    format!("{:.decimals$}", seconds * 1e3)
}
