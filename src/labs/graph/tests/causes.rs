//! When a sentence says that a task waited for something, that thing ends just in time, and is called what it is.

use proptest::prelude::*;

use super::{read, run, whole};
use crate::base::slot::Slot;
use crate::labs::graph::causes::{Cause, chain, tell};
use crate::labs::graph::check::check;
use crate::labs::graph::run::GraphRun;
use crate::labs::graph::{generators, methods};
use crate::text::slots;
use crate::{lab, testing};

/// By the model alone: whether the slot's start is too early once the other slot ends a tick later.
fn would_be_too_early(run: &GraphRun, index: usize, later: usize) -> bool {
    let slot = run.slots[index];
    let end = |at: usize| run.slots[at].end + i64::from(at == later);
    let is_taken = run.slots[later].machine == slot.machine
        && (run.slots[later].start..end(later)).contains(&slot.start);
    let is_late = |link: &crate::labs::graph::dag::Link| {
        // Another copy that is just as quick would stand in, so all that end as late are held up together.
        let arrival =
            |at: usize| end(at) + run.problem.transfer(link.edge, run.slots[at].machine, slot.machine);
        run.slots[later].task == link.task
            && arrival(later) > slot.start
            && run.slots_of[link.task].iter().filter(|&&at| at < index).all(|&at| arrival(at) >= slot.start)
    };
    is_taken || run.problem.dag.parents(slot.task).iter().any(is_late)
}

proptest! {
    #![proptest_config(testing::seeded(25))]

    #[test]
    fn what_a_task_waited_for_would_delay_it(seed: u64, tasks in 2..14_usize, ratio in 0..4_usize) {
        let given = testing::given(&[("tasks", &tasks.to_string()), ("ratio", &ratio.to_string())]);
        let problem = lab::Problem::new(generators::LAYERED.make(&given, seed).unwrap()).unwrap().own().unwrap();
        for method in methods::ALL {
            let run = run(&problem, method.about.id);
            prop_assert!(check(&run.problem, &run.slots).is_ok());
            for (index, &Slot { start, machine, .. }) in run.slots.iter().enumerate() {
                let causes = chain(&run, index);
                let told = tell(&run, index, &causes[..causes.len().min(1)]).to_string();
                match causes.first().copied().map(Cause::slot) {
                    Some(cause) => {
                        prop_assert!(would_be_too_early(&run, index, cause), "{}: {}", method.about.id, told);
                        prop_assert_eq!(told.contains("the copy of"), run.is_copy(cause), "{}", told);
                    }
                    None => prop_assert_eq!(start, run.problem.table.ready[machine], "{}: {}", method.about.id, told),
                }
            }
        }
    }
}

#[test]
fn a_start_that_nothing_explains_is_not_blamed_on_the_machine() {
    let schedule = slots::read(b"task,machine,start\nA,0,5").unwrap();
    let run: GraphRun = testing::own(
        whole(&read(r#"{"kind":"graph","machines":2,"tasks":[{"name":"A","time":3}],"edges":[]}"#, None))
            .judge(&schedule),
    );
    assert!(tell(&run, 0, &chain(&run, 0)).to_string().contains("neither its machine nor its data"));
}
