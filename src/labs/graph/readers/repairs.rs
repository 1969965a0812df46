//! What a reader of graphs had to assume or leave out. Each kind is counted, and told once.

use std::collections::BTreeMap;

use crate::base::message::{Notice, Result, counted};
use crate::base::number::{LEAST, Number};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Repair {
    NoData,
    NoSize,
    Negative,
    Tiny,
    RepeatedEdge,
    RestatedEdge,
    LooseEdge,
    SharedFile,
    EdgeForLooks,
}

impl Repair {
    fn told(self, count: usize) -> String {
        let some = |noun| counted(count, noun);
        match self {
            Self::NoData => format!("Gave {} data of 0, as the file has none.", some("edge")),
            Self::NoSize => format!("Gave {} a size of 0, as the file has none.", some("output")),
            Self::Negative => format!("Took {} for 0.", some("negative number")),
            Self::Tiny => format!("Rounded {} below {LEAST:e} to 0.", some("number")),
            Self::RepeatedEdge => format!("Merged {}: the greater data stands.", some("repeated edge")),
            Self::RestatedEdge => {
                format!("Merged {}: the graph is strict, so the later data stands.", some("repeated edge"))
            }
            Self::LooseEdge => {
                format!("Left out {} to or from a task that the file does not list.", some("edge"))
            }
            Self::EdgeForLooks => {
                format!("Kept {} as written, although drawn invisible or reversed.", some("edge"))
            }
            Self::SharedFile => format!(
                "Drew no edge from {} that several tasks write, beyond the declared edges.",
                some("file")
            ),
        }
    }
}

#[derive(Default)]
pub struct Repairs(BTreeMap<Repair, usize>);

impl Repairs {
    pub fn count(&mut self, repair: Repair) {
        *self.0.entry(repair).or_default() += 1;
    }

    pub fn or_zero(&mut self, number: Option<Number>, missing: Repair) -> Number {
        number.unwrap_or_else(|| {
            self.count(missing);
            Number::ZERO
        })
    }

    /// A size that a program recorded. One that is missing is 0.
    pub fn recorded(&mut self, value: Option<f64>, missing: Repair) -> Result<Number> {
        match value.filter(|value| !value.is_nan()) {
            Some(value) => self.possible(value),
            None => Ok(self.or_zero(None, missing)),
        }
    }

    /// A recorded time or size that is impossible is 0.
    pub fn possible(&mut self, value: f64) -> Result<Number> {
        if value == 0.0 || value >= LEAST {
            return Number::from_float(value.abs());
        }
        self.count(if value < 0.0 { Repair::Negative } else { Repair::Tiny });
        Ok(Number::ZERO)
    }

    pub fn notices(&self) -> impl Iterator<Item = Notice> {
        self.0.iter().map(|(repair, &count)| Notice::new(repair.told(count)))
    }
}
