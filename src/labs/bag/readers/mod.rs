//! Tables of run times, and lists of bare numbers.

mod lists;
mod p_cmax;

use crate::base::decimal::{DecimalMark, is_number, is_value};
use crate::base::message::{Error, Notice, Result, counted, refuse};
use crate::lab::Content;
use crate::lab::reader::{Reader, Reads, Sign};
use crate::machines::document::{Document, Machine, Task, Work};
use crate::machines::table::{self, Table};
use crate::text::Reading;
use crate::text::headings::is_like_machine;
use crate::text::layout::Layout;
use crate::text::options::Options;
use crate::text::roles::{DATES, PREDECESSORS, SUCCESSORS};
use crate::text::separator::Separator;
use std::sync::Arc;

const TABLE: Reader = Reader {
    id: "table",
    aliases: &["csv", "tsv", "xlsx", "ods"],
    help: "A row per task and a column per machine",
    name: "a table",
    counts: "Machines",
    sign: Sign::Nothing,
    reads: Reads::Cells { fits: |_, _| true, read: from_table },
};

const LENGTHS: Reader = Reader {
    id: "lengths",
    aliases: &[],
    help: "A number per task, for equal machines",
    name: "task lengths",
    sign: Sign::Likeness,
    reads: Reads::Cells {
        fits: |layout, options| listed(layout, options).is_some_and(|count| count != lists::BRAUN_COUNT),
        read: lengths,
    },
    ..TABLE
};

const BRAUN: Reader = Reader {
    id: "braun",
    help: "Braun's list: each task's times in turn, with no header",
    name: "Braun’s list",
    reads: Reads::Cells {
        fits: |layout, options| listed(layout, options) == Some(lists::BRAUN_COUNT),
        read: |layout, options, reading| noting_bars(lists::braun(layout, options, reading)?, reading),
    },
    ..LENGTHS
};

const NESMACHNOW: Reader = Reader {
    id: "nesmachnow",
    aliases: &["etc"],
    help: "The same after a header of tasks and machines",
    name: "Nesmachnow’s list",
    reads: Reads::Cells {
        fits: |layout, options| is_bare(layout, options) && lists::has_size_header(layout.body),
        read: |layout, options, reading| noting_bars(lists::nesmachnow(layout, options, reading)?, reading),
    },
    ..LENGTHS
};

const COUNTED: Reader = Reader {
    id: "counted",
    help: "The numbers of tasks and of equal machines, and then the tasks' lengths",
    name: "counts, then lengths",
    reads: Reads::Text {
        fits: p_cmax::fits,
        read: |text, options, reading| Ok(Arc::new(p_cmax::read(text, options, reading)?)),
    },
    ..LENGTHS
};

const SAID: Reader = Reader {
    id: "said",
    aliases: &[],
    help: "Lengths and equal machines, as in “5 5 4 4 on 3”",
    name: "lengths on machines",
    counts: "",
    sign: Sign::Syntax,
    reads: Reads::Text {
        fits: super::lengths::is_said,
        read: |text, _, _| Ok(Arc::new(super::lengths::read(text)?)),
    },
};

pub static ALL: [Reader; 6] = [TABLE, LENGTHS, COUNTED, BRAUN, NESMACHNOW, SAID];

fn is_bare(layout: &Layout, options: &Options) -> bool {
    layout.header.is_none() && options.columns.is_none() && options.labels != Some(true)
}

/// How many numbers there are, if they stand bare in one row or one column.
fn listed(layout: &Layout, options: &Options) -> Option<usize> {
    let body = layout.body;
    let is_one_row = matches!(body, [row] if row.filled().all(|cell| is_number(cell.text)));
    let is_list =
        is_bare(layout, options) && (is_one_row || body.iter().all(|row| row.filled().count() == 1));
    is_list.then(|| body.iter().flat_map(|row| row.filled()).count())
}

fn lengths(layout: &Layout, options: &Options, reading: &mut Reading) -> Result<Arc<dyn Content>> {
    match is_bare(layout, options)
        && layout.body.iter().all(|row| row.filled().all(|cell| is_value(cell.text)))
    {
        true => Ok(Arc::new(lists::lengths(layout, options, reading)?)),
        false => from_table(layout, options, reading),
    }
}

fn from_table(layout: &Layout, options: &Options, reading: &mut Reading) -> Result<Arc<dyn Content>> {
    let noted = reading.notices.len();
    let Table { columns, tasks, machines, .. } =
        table::read(layout, options.names(TABLE.id), true, options, reading)?;
    if let Some(edges) = columns.first(PREDECESSORS).or(columns.first(SUCCESSORS)) {
        return Err(Error::new(format!(
            "Column {} joins the tasks, so they are a graph, and not independent.",
            edges + 1
        ))
        .settled_by("--format"));
    }
    if DATES.into_iter().any(|role| columns.first(role).is_some()) {
        reading.notices.push(Notice::new("The tasks’ due dates and weights were read too.".to_string()));
    }
    let machines = match machines {
        Some(machines) if options.names(LENGTHS.id) => {
            refuse!("A list of task lengths has one column of numbers, not {}.", machines.len())
        }
        Some(machines) => {
            let shape = format!("{} on {}", counted(tasks.len(), "task"), counted(machines.len(), "machine"));
            let per = if options.transpose == Some(true) { "column" } else { "row" };
            let is_turned = tasks.first().is_some_and(|task| is_like_machine(&task.name));
            let doubt = if is_turned {
                " The tasks are named like machines: is each row a machine?"
            } else {
                lists::doubt_of_table(layout)
            };
            let notice = Notice::new(format!("Read as a table of {shape}, a {per} per task.{doubt}"));
            reading.notices.insert(noted, notice.changed_by("--transpose, --header, --labels"));
            reading.is_guess |= !doubt.is_empty();
            if layout.header.is_none()
                && layout.width == 2
                && machines.len() == 2
                && reading.understood.separator == Some(Separator::Comma)
                && options.decimal.is_none()
            {
                reading.note(
                    "The commas were taken to part two machines, and not as decimal marks.".into(),
                    "--decimal",
                );
                reading.understood.decimal = Some(DecimalMark::Point);
            }
            machines
        }
        None => {
            reading.understood.format = Some(LENGTHS.id.into());
            Machine::numbered(lists::equal_machines(tasks.len(), options, reading)?)
        }
    };
    noting_bars(
        Document { machines, tasks: tasks.into_iter().map(Arc::new).collect(), ..Document::default() },
        reading,
    )
}

fn noting_bars(document: Document, reading: &mut Reading) -> Result<Arc<dyn Content>> {
    let bars = |task: &Arc<Task>| {
        if let Work::Times(times) = &task.work {
            times.iter().filter(|time| time.is_none()).count()
        } else {
            0
        }
    };
    let barred: usize = document.tasks.iter().map(bars).sum();
    reading.notices.extend(
        (barred > 0).then(|| Notice::new(format!("Read {} as “cannot run here”.", counted(barred, "cell")))),
    );
    Ok(Arc::new(document))
}
