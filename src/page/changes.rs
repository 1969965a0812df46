//! A document as it differs from the version that a worker already holds, so that a keystroke in a
//! large table sends one row.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::bag::document::{Document, Front, Machine, Task};
use crate::message::{Error, Result};

#[derive(Serialize, Deserialize)]
pub struct Changes {
    front: Front,
    machines: Vec<Machine>,
    /// `None` where the task in that place is as before.
    tasks: Vec<Option<Arc<Task>>>,
}

impl Changes {
    pub fn between(old: &Document, new: &Document) -> Self {
        let tasks =
            new.tasks.iter().enumerate().map(|(at, task)| (!new.shares_task(at, old)).then(|| task.clone()));
        Self { front: new.front.clone(), machines: new.machines.clone(), tasks: tasks.collect() }
    }

    pub fn apply(self, old: &Document) -> Result<Document> {
        let tasks =
            self.tasks.into_iter().enumerate().map(|(at, task)| task.or_else(|| old.tasks.get(at).cloned()));
        let tasks = tasks
            .collect::<Option<_>>()
            .ok_or_else(|| Error::new("The worker has lost track of the problem."))?;
        Ok(Document { front: self.front, machines: self.machines, tasks })
    }
}
