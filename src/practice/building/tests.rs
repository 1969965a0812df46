use proptest::prelude::*;

use super::*;
use crate::testing::{example, seeded};

fn board(id: &str) -> Building {
    Building::new(&example(id)).unwrap()
}

fn starts(building: &Building) -> Vec<String> {
    building.progress().tasks.into_iter().map(|task| task.start).collect()
}

/// A task, a place, where the pointer is, and whether it is clicked, dropped or taken back.
type Move = (usize, usize, f64, u8);

fn moves() -> impl Strategy<Value = Vec<Move>> {
    prop::collection::vec((0..60_usize, 0..64_usize, 0.0..1.0, 0..5_u8), 1..40)
}

fn play(building: &mut Building, (task, place, share, gesture): Move) {
    let task = task % building.tasks.len();
    let place = place % building.tasks[task].1.len();
    let row = building.tasks[task].1[place].rows[0].start;
    match gesture {
        0 => building.remove(task),
        1 | 2 => building.put(task, place, "").unwrap(),
        _ => building.drop_at(task, row, share * building.horizon()).unwrap(),
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn independent_tasks_end_at_the_largest_load_whatever_the_moves(moves in moves()) {
        let mut building = board("heuristics-disagree");
        for each in moves {
            play(&mut building, each);
            let mut loads = [0; 3];
            for slot in &building.built {
                loads[slot.machine] += building.tasks[slot.task].1[slot.machine].time;
            }
            prop_assert_eq!(makespan(&building.built), loads.into_iter().max().unwrap());
            prop_assert_eq!(building.progress().fault, None);
        }
    }

    #[test]
    fn no_move_hides_a_bar_or_delays_one_for_nothing(moves in moves()) {
        for id in ["heft-paper", "zhu-minimum-finish", "shared-file"] {
            let mut building = board(id);
            for &each in &moves {
                play(&mut building, each);
                for (at, slot) in building.built.iter().enumerate() {
                    let turn = Turn::new(slot.task, slot.machine);
                    let ahead = building.built[..at].iter().filter(|other| building.shares_a_row(other, turn));
                    let free_at = ahead.map(|other| other.end).max().unwrap_or(0);
                    let others = building.on_machines(&building.built[..at]);
                    let ready_at = building.board.ready(&others, slot.task, building.place_of(slot).machine);
                    prop_assert_eq!(slot.start, free_at.max(ready_at), "{}", id);
                }
            }
        }
    }
}

#[test]
fn moving_a_task_away_closes_its_gap() {
    let mut building = board("lecture");
    for (task, machine) in [(1, 0), (2, 1), (0, 0), (0, 1), (2, 0)] {
        building.put(task, machine, "").unwrap();
    }
    assert_eq!(starts(&building), ["0", "0", "20"]);
    assert_eq!(building.progress().makespan.unwrap(), "100");
}

#[test]
fn a_task_that_is_dropped_on_a_bar_goes_to_the_nearer_side_of_it() {
    for (time, expected) in [(60.0, ["20", "0", ""]), (80.0, ["0", "140", ""])] {
        let mut building = board("lecture");
        building.put(0, 0, "").unwrap();
        building.drop_at(1, 0, time).unwrap();
        assert_eq!(starts(&building), expected);
    }
}

#[test]
fn a_typed_delay_outlives_other_moves_but_not_its_own() {
    let mut building = board("lecture");
    building.put(1, 0, "75").unwrap();
    building.put(0, 1, "").unwrap();
    building.drop_at(2, 0, 0.0).unwrap();
    assert_eq!(starts(&building), ["0", "75", "0"]);
    building.put(1, 0, "").unwrap();
    assert_eq!(starts(&building), ["0", "60", "0"]);
}

#[test]
fn a_child_follows_its_parent_and_a_gap_can_be_filled_by_clicks_alone() {
    let mut building = board("insertion");
    for (task, machine) in [(1, 1), (0, 0), (2, 1)] {
        building.put(task, machine, "").unwrap();
    }
    assert_eq!(starts(&building), ["0", "6", "8"]);
    building.put(1, 1, "").unwrap();
    assert_eq!(starts(&building), ["0", "6", "0"]);
}

#[test]
fn a_child_that_is_put_ahead_of_its_parent_is_named() {
    let mut building = board("insertion");
    building.put(0, 0, "").unwrap();
    building.drop_at(1, 0, 0.0).unwrap();
    assert_eq!(building.progress().fault.unwrap(), "B starts at 0, but the data of A is there only at 52.");
}
