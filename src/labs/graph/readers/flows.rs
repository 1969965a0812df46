//! The edges of a workflow whose tasks pass files: those that it declares, and those that its files imply.

use std::collections::{BTreeMap, BTreeSet};

use super::repairs::Repair;
use super::workflow::Workflow;
use crate::base::limits;
use crate::base::message::Result;
use crate::base::number::Number;
use crate::base::ordering::OrderBy;

#[derive(Default)]
pub struct Flows<'a> {
    /// Parent, then child. An end is `None` if the file does not list it.
    pub declared: Vec<[Option<usize>; 2]>,
    /// By file: who writes it, at what size.
    pub writers: BTreeMap<&'a str, BTreeMap<usize, Number>>,
    pub readers: BTreeMap<&'a str, BTreeSet<usize>>,
}

impl Flows<'_> {
    pub fn add_to(self, workflow: &mut Workflow) -> Result<()> {
        let mut data = BTreeMap::new();
        for ends in self.declared {
            match ends {
                [Some(parent), Some(child)] => _ = data.insert((parent, child), 0.0),
                _ => workflow.repairs.count(Repair::LooseEdge),
            }
        }
        let mut files: Vec<_> = self
            .readers
            .iter()
            .filter_map(|(file, readers)| Some((self.writers.get(file)?, readers)))
            .collect();
        // Shared files first, while only the declared edges are known.
        files.order_by(|(writers, _)| writers.len() == 1);
        for (writers, readers) in files {
            if writers.len() > 1 {
                workflow.repairs.count(Repair::SharedFile);
            }
            for (&writer, size) in writers {
                if writers.len() == 1 {
                    for &reader in readers.iter().filter(|&&reader| reader != writer) {
                        *data.entry((writer, reader)).or_default() += size.to_float();
                    }
                } else {
                    // The name alone does not say whose file a reader gets.
                    let declared = data.range_mut((writer, 0)..(writer + 1, 0));
                    declared
                        .filter(|((_, child), _)| readers.contains(child))
                        .for_each(|(_, sum)| *sum += size.to_float());
                }
            }
            limits::check_edges(data.len())?;
        }
        data.into_iter().try_for_each(|((from, to), size)| workflow.join(from, to, Number::from_float(size)?))
    }
}
