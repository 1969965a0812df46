//! The shape that `docs/architecture.md` describes. A module's own tests may use anything.

use std::path::{Path, PathBuf};

/// Each may use only those before it.
const LAYERS: [&str; 18] = [
    "base",
    "figure",
    "text",
    "lab",
    "timetable",
    "machines",
    "search",
    "labs",
    "open",
    "whatif",
    "compare",
    "study",
    "practice",
    "page",
    "api",
    "cli",
    "web",
    "lib",
];

fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| match path.is_dir() {
        true => sources(&path),
        false => {
            let text = std::fs::read_to_string(&path).unwrap();
            let code = text.lines().take_while(|&line| line != "mod tests {");
            vec![(
                path,
                code.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"),
            )]
        }
    };
    paths.filter(|path| !["tests", "testing", "main"].contains(&stem(path))).flat_map(read).collect()
}

fn stem(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

fn labs() -> Vec<String> {
    let paths = std::fs::read_dir("src/labs").unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.is_dir()).map(|path| stem(&path).into()).collect()
}

/// The modules at the top of the crate that a file names, by `crate::` or by climbing there with `super::`.
fn used(path: &Path, code: &str) -> Vec<String> {
    let depth = path.components().count() - 1 - usize::from(stem(path) == "mod");
    let code = code.replace(&"super::".repeat(depth), "crate::");
    let first_word = |text: &str| text.trim().chars().take_while(|c| c.is_alphanumeric()).collect();
    let named = |rest: &str| match rest.strip_prefix('{') {
        Some(group) => group.split('}').next().unwrap().split(',').map(first_word).collect(),
        None => vec![first_word(rest)],
    };
    code.split("crate::").skip(1).flat_map(named).collect()
}

/// "imbalance" does not name the lab "balance".
fn has_word(code: &str, sign: &str) -> bool {
    let starts_word =
        |at: usize| !sign.starts_with(char::is_alphabetic) || !code[..at].ends_with(char::is_alphabetic);
    code.match_indices(sign).any(|(at, _)| starts_word(at))
}

#[test]
fn each_layer_uses_only_those_before_it() {
    let rank = |name: &str| LAYERS.iter().position(|&layer| layer == name);
    for (path, code) in sources(Path::new("src")) {
        let own = rank(stem(Path::new(path.iter().nth(1).unwrap())));
        for other in used(&path, &code) {
            assert!(rank(&other).is_some() && rank(&other) <= own, "{} uses {other}", path.display());
        }
    }
}

#[test]
fn only_the_lists_the_papers_the_frozen_draw_and_the_constructors_name_a_lab_outside_its_folder() {
    let allowed = [
        "src/labs/mod.rs",
        "src/study/papers",
        "src/practice/draw",
        "src/api/building.rs",
        "www/src/labs/index.ts",
    ];
    let all = [sources(Path::new("src")), sources(Path::new("www/src"))].concat();
    for lab in labs() {
        let homes = [format!("src/labs/{lab}"), format!("www/src/labs/{lab}")];
        let signs = [format!("{lab}::"), format!("::{lab}"), format!("\"{lab}\""), format!("/{lab}/")];
        for (path, code) in &all {
            let may = homes.iter().map(String::as_str).chain(allowed).any(|place| path.starts_with(place));
            assert!(may || !signs.iter().any(|sign| has_word(code, sign)), "{} names {lab}", path.display());
        }
    }
}
