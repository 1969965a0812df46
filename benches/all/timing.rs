use std::hint::black_box;
use std::time::{Duration, Instant};

/// The median of as many runs as fit in a second, and of three at least.
pub fn median_ms<T>(mut work: impl FnMut() -> T) -> f64 {
    let (began, mut times) = (Instant::now(), Vec::new());
    while times.len() < 3 || began.elapsed() < Duration::from_secs(1) {
        let start = Instant::now();
        black_box(work());
        times.push(start.elapsed());
    }
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}

/// This process's, where Linux tells it.
pub fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kibibytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.replace("kB", "").trim().parse().ok());
    kibibytes.map_or("not measured".into(), |size: f64| format!("{:.0} MB", size * 0.001024))
}

/// Leaves a rival's time for the table that the browser's benchmark prints.
pub fn note_rival(kind: &str, id: &str, size: usize, rival: &str, milliseconds: f64) -> std::io::Result<()> {
    use std::io::Write;
    let mut file = std::fs::File::options()
        .append(true)
        .create(true)
        .open(concat!(env!("CARGO_TARGET_TMPDIR"), "/rivals.txt"))?;
    writeln!(file, "{kind} {id} {size} {rival} {milliseconds}")
}
