//! The clock against which a search spends its seconds.

/// Each call of the result gives the seconds since this one.
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub fn started() -> impl FnMut() -> f64 {
    let start = std::time::Instant::now();
    move || start.elapsed().as_secs_f64()
}

/// Bare WebAssembly has no clock. A solver asks for the time once in each burst, so the bursts are counted instead.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub fn started() -> impl FnMut() -> f64 {
    const SECONDS_PER_BURST: f64 = 0.001;
    let mut seconds = 0.0;
    move || {
        seconds += SECONDS_PER_BURST;
        seconds
    }
}
