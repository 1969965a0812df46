//! What a column's heading says of it. Letter case, numbers and a unit in brackets make no difference.

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Meaning {
    Predecessors,
    Successors,
    Arrival,
    /// One end of an edge.
    Source,
    Target,
    Summary,
    Machine,
    /// About a task, and no run time.
    Attribute,
    Time,
    /// The run time, if nothing else is.
    Amount,
    Name,
    Unknown,
}

/// The headings of how many processors a job needs.
pub const PROCESSOR_COUNT: &[&str] = &["processors", "procs", "nodes", "cpus", "cores", "size"];

/// One such word settles a heading, and the first list that has one counts.
const TELLING: [(Meaning, &str); 7] = [
    (
        Meaning::Predecessors,
        "pred preds predecessor predecessors depends dependency dependencies deps parent parents after prerequisite prerequisites prereq requires \
        precedence preceded follows precedentes antériorités vorgänger vorgaenger prédécesseur prédécesseurs antécédents predecesor predecesores predecesoras",
    ),
    (
        Meaning::Successors,
        "succ succs successor successors children precedes nachfolger successeurs sucesores",
    ),
    (
        Meaning::Arrival,
        "arrival arrivals arrives arrive release released submit submitted subtime ankunft ankunftszeit arrivée llegada",
    ),
    (
        Meaning::Machine,
        "m p machine processor proc host vm cpu gpu tpu fpga dsp asic accelerator node core server worker pe resource \
        maschine rechner prozessor processeur máquina maquina procesador",
    ),
    (
        Meaning::Attribute,
        "deadline due priority prio memory mem ram disk price start end finish slack period rank order waiting wait turnaround \
        completion response energy power profit penalty value quantity qty count cores cpus nodes processors level group category year date \
        description note notes comment comments remark remarks owner user status state colour color \
        frist termin priorität prioritaet speicher ende anzahl beschreibung bemerkung priorité échéance prioridad plazo",
    ),
    (
        Meaning::Time,
        "time times duration length runtime burst bt wcet optimistic pessimistic likely elapsed processing execution seconds minutes hours days \
        dauer zeit laufzeit bearbeitungszeit länge durée temps duración duracion tiempo",
    ),
    (
        Meaning::Amount,
        "weight cost size work workload load effort instructions gewicht kosten aufwand poids coût peso",
    ),
];

/// A heading must consist of such words.
const WHOLE: [(Meaning, &str); 4] = [
    (
        Meaning::Name,
        "task tasks job jobs name id no nr num number index idx type label pid process activity step item cloudlet taskid jobid taskname \
        aufgabe auftrag vorgang prozess nummer tâche tache nom tarea trabajo nombre",
    ),
    (Meaning::Source, "source src from tail von node task id"),
    (Meaning::Target, "target dst dest destination to head child nach node task id"),
    (Meaning::Arrival, "at"),
];

/// No task or machine at the end of a table is called so.
const SUMMARIES: &str = "total totals subtotal grand average avg std stdev stddev deviation makespan \
    gesamt insgesamt summe mittelwert durchschnitt somme moyenne suma promedio totale totaal razem toplam итого всего 合计 合計 σ";
/// These may also be names, so their numbers must bear them out.
const AGGREGATES: &str = "sum mean min minimum max maximum median best worst fastest slowest";

fn words(heading: &str) -> Vec<String> {
    let bare = heading.split(['(', '[']).next().unwrap_or_default().to_lowercase();
    bare.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(String::from).collect()
}

fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

pub fn meaning(heading: &str) -> Meaning {
    let words = words(heading);
    // The textbooks' p_j, r_j, d_j and w_j.
    match words.concat().as_str() {
        "pj" => return Meaning::Time,
        "rj" => return Meaning::Arrival,
        "dj" | "wj" => return Meaning::Attribute,
        _ => {}
    }
    let whole = WHOLE.iter().find(|(_, list)| words.iter().all(|word| is_in(list, word)));
    match TELLING.iter().find(|(_, list)| words.iter().any(|word| is_in(list, word))) {
        _ if words.is_empty() => {
            if heading == "#" {
                Meaning::Name
            } else {
                Meaning::Unknown
            }
        }
        _ if words.len() > 1 && whole.is_some_and(|whole| whole.0 != Meaning::Name) => {
            whole.map_or(Meaning::Unknown, |whole| whole.0)
        }
        _ if is_summary(heading) || is_aggregate(heading) => Meaning::Summary,
        telling => telling.or(whole).map_or(Meaning::Unknown, |found| found.0),
    }
}

pub fn is_summary(name: &str) -> bool {
    words(name).iter().any(|word| is_in(SUMMARIES, word))
}

pub fn is_aggregate(name: &str) -> bool {
    words(name).iter().any(|word| is_in(AGGREGATES, word))
}

/// What "Unit 1" and "Unit 2", or "Node A" and "Node B", have in common. `None` if it is not numbered.
pub fn stem(heading: &str) -> Option<String> {
    let bare = heading.split(['(', '[']).next()?.trim().to_lowercase();
    let (stem, last) = bare.rsplit_once([' ', '_', '-']).unwrap_or(("", &bare));
    let unnumbered = bare.trim_end_matches(|c: char| c.is_ascii_digit());
    if last.chars().count() == 1 && unnumbered == bare {
        Some(stem.into())
    } else {
        (unnumbered != bare).then(|| unnumbered.into())
    }
}

/// Such as M1 or Machine 2.
pub fn is_like_machine(name: &str) -> bool {
    matches!(&words(name)[..], [word] if is_in("m p machine processor host vm cpu", word))
}

/// A word that can stand in the corner, above a column of names and beside numbers.
pub fn is_corner(text: &str) -> bool {
    let is_plain = |word: &String| {
        is_in("task tasks job jobs name id no nr number index type aufgabe machine machines host hosts", word)
    };
    !text.contains(|c: char| c.is_numeric())
        && words(text).iter().all(is_plain)
        && (!words(text).is_empty() || text.is_empty() || text == "#")
}

/// A unit of time in brackets, such as the "ms" of "GPU (msec)".
pub fn time_unit(heading: &str) -> Option<&'static str> {
    let unit = heading.rsplit_once(['(', '['])?.1.to_lowercase();
    let units = [
        ("ms", "ms"),
        ("milli", "ms"),
        ("µs", "µs"),
        ("us", "µs"),
        ("ns", "ns"),
        ("sec", "s"),
        ("s)", "s"),
        ("s]", "s"),
        ("min", "min"),
        ("h)", "h"),
        ("h]", "h"),
        ("hour", "h"),
        ("day", "days"),
    ];
    units.into_iter().find(|(start, _)| unit.starts_with(start)).map(|(_, name)| name)
}

/// Such a row says something of the machines, and is no task.
pub fn is_setting(name: &str) -> bool {
    matches!(&words(name)[..], [word] if is_in("machines processors cpus speed speeds maschinen", word))
}
