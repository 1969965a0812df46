//! What the policies between neighbours share (Cybenko 1989).

use crate::base::explanation::{Candidates, Figure, Heading};
use crate::base::parameter::Parameter;
use crate::labs::balance::story::{Batch, Telling, waiting_heading};
use crate::labs::balance::world::World;

pub const PERIOD: Parameter = Parameter::positive("period", "Period", "20");
pub const SOURCE: &str = "Cybenko 1989";
pub const TIES: &str = "Only waiting tasks are counted, and the newest of them move.";

/// All the tasks leave before any lands, so that none is passed on in the same round.
pub fn move_at_once(world: &mut World, batches: &[Batch]) {
    let mut leaving = Vec::new();
    for batch in batches {
        leaving
            .extend((0..batch.count).filter_map(|_| world.take_newest(batch.from)).map(|task| (task, batch)));
    }
    for (task, batch) in leaving {
        world.send(task, batch.from, batch.to);
    }
}

/// The table names the hosts that each one compares its queue with, under this heading.
pub fn table(told: &Telling, heading: &str, others: impl Fn(usize) -> String) -> Candidates {
    let columns = vec![waiting_heading(), Heading::new(heading), Heading::new("Sends")];
    told.table("before the move", columns, |host| {
        vec![Figure::new(told.waiting(host).to_string()), Figure::new(others(host)), told.sent(host)]
    })
}
