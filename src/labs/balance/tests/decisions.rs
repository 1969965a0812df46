//! Single decisions, worked by hand from each policy's rule.

use serde_json::json;

use super::{example, mean, run, with_queues};
use crate::labs::balance::figures::Measure;
use crate::labs::balance::run::BalanceRun;

fn sentence(run: &BalanceRun, step: usize) -> String {
    run.at_decision(step).story.unwrap().explanation.sentence.to_string()
}

#[test]
fn algorithm_3_shares_by_room_and_spends_ten_credits() {
    // The mean is 5.5. H1 is 6.5 above it, and H2 and H3 are 4.5 and 2.5 below.
    let run = run(&example("given-queues"), "butt-3 period=100000");
    assert_eq!(
        run.at_decision(1)
            .story
            .unwrap()
            .routes
            .iter()
            .map(|&(from, to, share)| (from, to, (share * 14.0).round()))
            .collect::<Vec<_>>(),
        [(0, 1, 9.0), (0, 2, 5.0)]
    );
    assert!(sentence(&run, 1).ends_with(
        "H1 is 6.5 above it. So it is a donor, and gets credits to redirect its next arrivals: 64% to H2 and 36% to H3."
    ));
    let targets: Vec<_> =
        (2..=run.record.course.decisions).map(|step| run.at_decision(step).moves[0].0.to + 1).collect();
    assert_eq!(targets, [2, 2, 2, 3, 2, 3, 2, 3, 2, 3, 2]);
}

#[test]
fn the_aware_bonus_goes_to_the_cheaper_acceptor() {
    let mut file = example("given-queues");
    file["costs"] = example("butt-high-costs")["costs"].clone();
    // H3 costs 2 against 16, so its weight is 2.5 + 14/16, beside H2's 4.5.
    assert!(sentence(&run(&file, "butt-3-aware"), 1).ends_with("57% to H2 and 43% to H3."));
}

#[test]
fn a_credit_is_worked_out_with_its_numbers() {
    let mut file = example("given-queues");
    file["costs"] = example("butt-high-costs")["costs"].clone();
    let remarks = |id| run(&file, id).at_decision(1).story.unwrap().explanation.remarks;
    let plain = remarks("butt-3");
    assert_eq!(plain[0].to_string(), "The credit of H2 is (6.5 ÷ 6.5) × (4.5 ÷ 7) = 64%.");
    assert_eq!(plain[1].to_string(), "H1 keeps 0% as its own credit.");
    // H2 is the dearest acceptor, so it has no bonus. The weights add up to 7 + 14/16.
    assert_eq!(
        remarks("butt-3-aware")[0].to_string(),
        "The credit of H2 is (6.5 ÷ 6.5 × 4.5 + 0) ÷ 7.88 = 57%."
    );
}

#[test]
fn waiting_tasks_move_as_each_rule_says() {
    let cases: [(&[usize], _, _, &[usize]); 5] = [
        (&[12, 2], 2, "random", &[9, 5]),
        (&[12, 1, 3, 6], 4, "window", &[10, 2, 4, 6]),
        (&[12, 1, 3, 6], 4, "intra-cluster", &[7, 6, 3, 6]),
        (&[12, 12, 1, 1], 2, "intra-cluster", &[12, 12, 1, 1]),
        // The groups' means average 7, so the first manager keeps 7 + 3.
        (&[12, 12, 1, 1], 2, "inter-cluster", &[10, 12, 3, 1]),
    ];
    for (queues, group, id, after) in cases {
        assert_eq!(run(&with_queues(queues, group), id).at_decision(1).world.queues(), after, "{id}");
    }
}

#[test]
fn groups_swap_or_lend_members_but_keep_their_managers() {
    let file = with_queues(&[20, 10, 30, 2, 3, 1], 3);
    // So soon after the start, each average is the given queue.
    let groups = |id| {
        let run = run(&file, &format!("{id} tasks=10 network-period=0.001 network-bias=99 bias=99"));
        run.at_time(0.0015).world.groups
    };
    assert_eq!(groups("membership-exchange"), [[0, 1, 5], [3, 2, 4]]);
    assert_eq!(groups("joint-membership"), [vec![0, 1, 2, 5], vec![3, 4, 5]]);
}

#[test]
fn a_transfer_costs_the_same_as_delay_or_as_work_on_an_idle_host() {
    let hosts = json!([{"name": "A", "interarrival": 1000, "service": 10, "queue": 1}, {"name": "B", "interarrival": 1000, "service": 10}]);
    for paid in ["delay", "work"] {
        let model = json!({"gaps": "constant", "sizes": "constant", "paid-as": paid});
        let file = json!({"kind": "balance", "model": model, "costs": [[0, 6], [6, 0]], "hosts": hosts});
        // The moved task takes 16, and the other two 10.
        assert_eq!(mean(&run(&file, "window lower=1 upper=0 tasks=1"), Measure::Response), 12.0);
    }
}

#[test]
fn bursts_and_slowdowns_come_on_time() {
    let host = json!({"name": "A", "interarrival": 100, "service": 10, "burst": 3, "slowdown": 4});
    let model =
        json!({"gaps": "constant", "sizes": "constant", "burst-at": 20, "slow-from": 25, "slow-until": 57});
    // The burst's tasks end at 45, 64 and 74, and the one at 100 takes 10.
    let run = run(&json!({"kind": "balance", "model": model, "hosts": [host]}), "none tasks=1");
    assert_eq!(mean(&run, Measure::Response), (25.0 + 44.0 + 54.0 + 10.0) / 4.0);
}

#[test]
fn managers_need_far_fewer_messages() {
    // Sixteen hosts see 200 × 16 / 13 tasks in a period.
    for (id, each_period) in [("random", 16.0 * 15.0), ("intra-cluster", 2.0 * 12.0)] {
        let found = mean(&run(&example("butt-16-hosts"), &format!("{id} tasks=100000")), Measure::Messages);
        assert!((found * 200.0 * 16.0 / 13.0 / each_period - 1.0).abs() < 0.02, "{id}: {found}");
    }
}

#[test]
fn a_question_on_the_window_does_not_name_the_only_long_queue() {
    for id in ["window", "window-modified"] {
        let run = run(&example("hot-host"), &format!("{id} tasks=600"));
        let occasions: Vec<_> = (1..=5).map(|step| run.at_decision(step).story.unwrap().occasion).collect();
        assert!(occasions.iter().any(|words| words.contains("has just arrived")), "{occasions:?}");
        assert!(occasions.iter().all(|words| !words.contains("H1")), "{occasions:?}");
    }
}
