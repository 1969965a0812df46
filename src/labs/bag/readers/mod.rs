//! Tables of run times, and lists of bare numbers.

mod lists;
mod table;

use crate::base::message::{Notice, Result, counted};
use crate::lab::Content;
use crate::lab::reader::{Reader, Reads, Sign};
use crate::machines::document::{Document, Task, Work};
use crate::text::Reading;
use crate::text::cells::Row;
use crate::text::decimal::{is_number, is_value};
use crate::text::layout::Layout;
use crate::text::options::Options;
use std::sync::Arc;

const TABLE: Reader = Reader {
    id: "table",
    aliases: &["csv", "tsv", "xlsx", "ods"],
    help: "A row per task and a column per machine",
    name: "a table",
    counts: "Machines",
    sign: Sign::Nothing,
    reads: Reads::Cells {
        fits: |_, _, _| true,
        read: |layout, options, reading| noting_bars(table::read(&layout, options, reading)?, reading),
    },
};

const LENGTHS: Reader = Reader {
    id: "lengths",
    aliases: &[],
    help: "A number per task, for equal machines",
    name: "task lengths",
    sign: Sign::Likeness,
    reads: Reads::Cells {
        fits: |header, body, options| {
            listed(header, body, options).is_some_and(|count| count != lists::BRAUN_COUNT)
        },
        read: lengths,
    },
    ..TABLE
};

const BRAUN: Reader = Reader {
    id: "braun",
    help: "Braun's list: each task's times in turn, with no header",
    name: "Braun’s list",
    reads: Reads::Cells {
        fits: |header, body, options| listed(header, body, options) == Some(lists::BRAUN_COUNT),
        read: |layout, options, reading| noting_bars(lists::braun(&layout, options, reading)?, reading),
    },
    ..LENGTHS
};

const NESMACHNOW: Reader = Reader {
    id: "nesmachnow",
    aliases: &["etc"],
    help: "The same after a header of tasks and machines",
    name: "Nesmachnow’s list",
    reads: Reads::Cells {
        fits: |header, body, options| is_bare(header, options) && lists::has_size_header(body),
        read: |layout, options, reading| noting_bars(lists::nesmachnow(&layout, options, reading)?, reading),
    },
    ..LENGTHS
};

pub static ALL: [Reader; 4] = [TABLE, LENGTHS, BRAUN, NESMACHNOW];

fn is_bare(header: Option<Row>, options: &Options) -> bool {
    header.is_none() && options.labels != Some(true)
}

/// How many numbers there are, if they stand bare in one row or one column.
fn listed(header: Option<Row>, body: &[Row], options: &Options) -> Option<usize> {
    let is_one_row = matches!(body, [row] if row.filled().all(|cell| is_number(cell.text)));
    let is_list =
        is_bare(header, options) && (is_one_row || body.iter().all(|row| row.filled().count() == 1));
    is_list.then(|| body.iter().flat_map(|row| row.filled()).count())
}

fn lengths(layout: Layout, options: &Options, reading: &mut Reading) -> Result<Arc<dyn Content>> {
    let is_list = is_bare(layout.header, options)
        && layout.body.iter().all(|row| row.filled().all(|cell| is_value(cell.text)));
    noting_bars(if is_list { lists::lengths } else { table::read }(&layout, options, reading)?, reading)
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
