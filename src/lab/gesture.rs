//! Pointing and editing in a lab's own drawing.

use serde::Deserialize;

/// What can be pointed at in the drawing.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(tag = "type", content = "index", rename_all = "lowercase")]
pub enum Item {
    Task(usize),
    Edge(usize),
}

/// An edit that is made in the drawing.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Gesture {
    Join {
        from: usize,
        to: usize,
    },
    JoinNamed {
        from: usize,
        to: String,
    },
    Rename {
        task: usize,
        name: String,
    },
    /// A task's times, or an edge's data.
    Weigh {
        item: Item,
        text: String,
    },
    Remove {
        item: Item,
    },
}
