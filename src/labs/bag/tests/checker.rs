use super::problem;
use crate::base::slot::Slot;
use crate::machines::check::check;

#[test]
fn the_checker_names_each_kind_of_fault() {
    let problem = problem("Task,M1,M2\nA,4,-\nB,2,3\nReady at,0,1");
    let verdict = |slots: &[(usize, usize, i64, i64)]| {
        let slots: Vec<_> =
            slots.iter().map(|&(task, machine, start, end)| Slot { task, machine, start, end }).collect();
        check(&problem, &slots).map_or_else(|error| error.to_string(), |()| "valid".into())
    };
    assert_eq!(verdict(&[(0, 0, 0, 4), (1, 0, 4, 6)]), "valid");
    assert_eq!(verdict(&[(0, 0, 0, 4), (1, 0, 3, 5)]), "A and B overlap on M1.");
    assert_eq!(verdict(&[(0, 0, 0, 4)]), "B never runs.");
    assert_eq!(verdict(&[(0, 0, 0, 4), (0, 0, 4, 8)]), "A runs twice.");
    assert_eq!(verdict(&[(0, 1, 1, 5)]), "A cannot run on M2.");
    assert_eq!(verdict(&[(0, 0, 0, 3)]), "A takes 4 on M1, not 3.");
    assert_eq!(verdict(&[(1, 1, 0, 3)]), "B starts at 0, before M2 is ready.");
}
