//! The names that every rule knows.

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Type {
    Number,
    Truth,
    Task,
    Machine,
}

impl Type {
    pub fn noun(self) -> &'static str {
        ["a number", "true or false", "a task", "a machine"][self as usize]
    }
}

/// What the table says of a task on a machine.
#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    Time,
    Start,
    Finish,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Function {
    Cell(Cell),
    CanRun,
    Free,
    Data,
    Transfer,
    Index,
    Round,
    Weight,
    Due,
    Speed,
    Infinity,
    Abs,
    Floor,
    Sqrt,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Set {
    Tasks,
    Machines,
    Ready,
    Successors,
    Predecessors,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fold {
    Min,
    Max,
    Sum,
    Mean,
    Median,
    Deviation,
    Count,
    Kth,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Function(Function),
    Set(Set),
    Fold(Fold),
}

pub struct Word {
    /// As it is used. It begins with the name.
    pub usage: &'static str,
    pub meaning: Meaning,
    pub takes: &'static [Type],
    pub help: &'static str,
}

impl Word {
    pub fn name(&self) -> &'static str {
        self.usage.split('(').next().unwrap_or_default()
    }

    pub fn find(name: &str) -> Option<&'static Self> {
        WORDS.iter().find(|word| word.name() == name)
    }

    /// Whether it depends on the schedule so far.
    pub fn changes(&self) -> bool {
        use Function::{Free, Round};
        matches!(
            self.meaning,
            Meaning::Set(Set::Ready)
                | Meaning::Function(Function::Cell(Cell::Start | Cell::Finish) | Free | Round)
        )
    }
}

const fn function(
    usage: &'static str,
    function: Function,
    takes: &'static [Type],
    help: &'static str,
) -> Word {
    Word { usage, meaning: Meaning::Function(function), takes, help }
}

const fn set(usage: &'static str, set: Set, takes: &'static [Type], help: &'static str) -> Word {
    Word { usage, meaning: Meaning::Set(set), takes, help }
}

const fn fold(usage: &'static str, fold: Fold, takes: &'static [Type], help: &'static str) -> Word {
    Word { usage, meaning: Meaning::Fold(fold), takes, help }
}

const TASK: &[Type] = &[Type::Task];
const MACHINE: &[Type] = &[Type::Machine];
const NUMBER: &[Type] = &[Type::Number];
const CELL: &[Type] = &[Type::Task, Type::Machine];
const EDGE: &[Type] = &[Type::Task, Type::Task];

pub static WORDS: [Word; 29] = [
    set("tasks", Set::Tasks, &[], "All the tasks, placed or not."),
    set("machines", Set::Machines, &[], "All the machines."),
    set("ready", Set::Ready, &[], "The unplaced tasks whose predecessors are all placed."),
    set("successors(t)", Set::Successors, TASK, "The tasks that wait for t’s data."),
    set("predecessors(t)", Set::Predecessors, TASK, "The tasks whose data t waits for."),
    function("time(t, m)", Function::Cell(Cell::Time), CELL, "How long t takes on m."),
    function("can_run(t, m)", Function::CanRun, CELL, "Whether m can run t at all."),
    function("start(t, m)", Function::Cell(Cell::Start), CELL, "When a ready task t would start on m."),
    function("finish(t, m)", Function::Cell(Cell::Finish), CELL, "When a ready task t would end on m."),
    function("free(m)", Function::Free, MACHINE, "When m’s last task ends."),
    function("data(a, b)", Function::Data, EDGE, "The data that task a sends to task b."),
    function("transfer(a, b)", Function::Transfer, EDGE, "The mean time that a’s data takes to reach b."),
    function("index(x)", Function::Index, TASK, "A task’s or machine’s place in its list, from 1."),
    function("round", Function::Round, &[], "The number of this decision, from 1."),
    function("weight(t)", Function::Weight, TASK, "How much t counts; 1 unless the problem says."),
    function("due(t)", Function::Due, TASK, "When t is due; infinity unless the problem says."),
    function("speed(m)", Function::Speed, MACHINE, "The speed of m; 1 unless the problem says."),
    function("infinity", Function::Infinity, &[], "More than any number."),
    function("abs(x)", Function::Abs, NUMBER, "x without its sign."),
    function("floor(x)", Function::Floor, NUMBER, "x rounded down."),
    function("sqrt(x)", Function::Sqrt, NUMBER, "The square root of x, which is not exact."),
    fold("min(… for m in machines)", Fold::Min, &[], "The least item. Also min(a, b)."),
    fold("max(… for m in machines)", Fold::Max, &[], "The greatest item. Also max(a, b)."),
    fold("sum(… for m in machines)", Fold::Sum, &[], "The items added up."),
    fold("mean(… for m in machines)", Fold::Mean, &[], "The items’ average."),
    fold("median(… for m in machines)", Fold::Median, &[], "The middle item, or the mean of the middle two."),
    fold(
        "deviation(… for m in machines)",
        Fold::Deviation,
        &[],
        "The items’ standard deviation, which is not exact.",
    ),
    fold("count(m for m in machines if …)", Fold::Count, &[], "How many items there are."),
    fold(
        "kth(2, … for m in machines)",
        Fold::Kth,
        NUMBER,
        "The k-th least item, or infinity if there are fewer.",
    ),
];

/// What people write who know other languages, and the word that they mean.
pub const SYNONYMS: [(&str, &str); 18] = [
    ("nth", "kth"),
    ("sorted", "kth"),
    ("average", "mean"),
    ("avg", "mean"),
    ("minimum", "min"),
    ("maximum", "max"),
    ("len", "count"),
    ("total", "sum"),
    ("std", "deviation"),
    ("children", "successors"),
    ("parents", "predecessors"),
    ("processors", "machines"),
    ("jobs", "tasks"),
    ("end", "finish"),
    ("completion", "finish"),
    ("duration", "time"),
    ("load", "free"),
    ("inf", "infinity"),
];
