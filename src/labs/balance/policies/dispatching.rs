//! What the dispatchers share. One stands in front of the hosts, and sends each arrival on at once and at no cost.

use crate::base::explanation::{Figure, Heading, Mark, Sentence};
use crate::labs::balance::story::{Story, Telling, cell};

/// Nginx's smooth turns among some hosts: each gains its weight, and the richest pays for all. Returns that one.
pub fn smooth_turn(credits: &mut [i64], among: &[usize], weight: impl Fn(usize) -> i64) -> usize {
    among.iter().for_each(|&host| credits[host] += weight(host));
    let chosen = among.iter().copied().min_by_key(|&host| -credits[host]).unwrap_or(0);
    credits[chosen] -= among.iter().map(|&host| weight(host)).sum::<i64>();
    chosen
}

pub fn count_heading() -> Heading {
    Heading::defined("Count", "This counts the host’s tasks, including the one in service.")
}

/// The table has the `givens` of each of `hosts`, and then says which was chosen.
pub fn story(
    told: &Telling,
    chosen: usize,
    sentence: Sentence,
    hosts: &[usize],
    mut columns: Vec<Heading>,
    givens: impl Fn(usize) -> Vec<String>,
) -> Story {
    let given = columns.len();
    let mut shown = hosts.to_vec();
    // It must be among the rows that a long table keeps.
    if let Some(at) = hosts.iter().position(|&host| host == chosen).filter(|_| hosts.len() > 5) {
        shown[..=at].rotate_right(1);
    }
    columns.push(Heading::new("Gets the task"));
    let cells = |host| {
        givens(host)
            .into_iter()
            .map(Figure::new)
            .chain([cell(if host == chosen { "yes" } else { "–" }, host == chosen, Mark::Winner)])
            .collect()
    };
    let story = Story::new(1, sentence, told.table_of(&shown, "before the task is sent", columns, cells));
    Story {
        dispatched_to: Some(chosen),
        ..story.asking("Name the host that gets the next task.", &[Mark::Winner]).giving(given)
    }
}
