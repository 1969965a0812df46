//! The rank that a rule works out by recursion over a graph, so that the drawing can show it.

use super::World;
use super::evaluator::{Evaluator, Notes};
use super::explaining::MOST_EFFORT;
use super::program::{Definition, Node, Program};
use super::vocabulary::Type;

/// Gives each task's rank. Returns `None` if the rule has none, or if working them out would take too long.
pub fn ranks(program: &Program, world: &dyn World) -> Option<Vec<f64>> {
    let is_rank = |own: &Definition| own.is_recursive && !own.changes && own.takes == [Type::Task];
    let definition = Node::Call(program.definitions.iter().position(is_rank)?, vec![Node::Variable(0)]);
    // A key that never changes is the priority itself, though it may be the sum of several ranks.
    let key = program.pick.keys.first().filter(|_| !program.pick.changes);
    let node = key.map_or(&definition, |key| &key.shown.node);
    let mut notes = Notes::new(program, world.table());
    let mut evaluator = Evaluator::new(program, world, &mut notes, 1);
    evaluator.effort = evaluator.effort.min(MOST_EFFORT);
    (0..world.table().tasks()).map(|task| Some(evaluator.value(node, task, 0, 1).ok()?.to_float())).collect()
}
