//! A document as it differs from the version that a worker already holds, so that a keystroke in a
//! large table of run times sends one row.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::bag::document::{self as bag, Machine, Task};
use crate::front::Front;
use crate::lab::Document;
use crate::message::{Error, Result};

#[derive(Serialize, Deserialize)]
pub enum Changes {
    Whole(Document),
    /// A task is `None` where the one in that place is as before.
    Rows {
        front: Front,
        machines: Vec<Machine>,
        grid: bag::Grid,
        tasks: Vec<Option<Arc<Task>>>,
    },
}

impl Changes {
    pub fn between(old: Option<Document>, new: Document) -> Self {
        let (Some(Document::Bag(old)), Document::Bag(new)) = (old, &new) else { return Self::Whole(new) };
        let tasks =
            new.tasks.iter().enumerate().map(|(at, task)| (!new.shares_task(at, &old)).then(|| task.clone()));
        Self::Rows {
            front: new.front.clone(),
            machines: new.machines.clone(),
            grid: new.grid.clone(),
            tasks: tasks.collect(),
        }
    }

    pub fn apply(self, old: Option<Document>) -> Result<Document> {
        let lost = || Error::new("The worker has lost track of the problem.");
        match (self, old) {
            (Self::Whole(document), _) => Ok(document),
            (Self::Rows { front, machines, grid, tasks }, Some(Document::Bag(old))) => {
                let tasks = tasks
                    .into_iter()
                    .enumerate()
                    .map(|(at, task)| task.or_else(|| old.tasks.get(at).cloned()));
                Ok(bag::Document {
                    front,
                    machines,
                    grid,
                    tasks: tasks.collect::<Option<_>>().ok_or_else(lost)?,
                }
                .into())
            }
            _ => Err(lost()),
        }
    }
}
