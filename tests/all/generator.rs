//! Braun's generator.

use schedlab::Problem;

fn table(parameters: &[(&str, &str)], seed: u64) -> Vec<Vec<f64>> {
    let file: serde_json::Value =
        serde_json::from_str(&Problem::generate("braun", parameters, seed).unwrap().to_json()).unwrap();
    file["tasks"]
        .as_array()
        .unwrap()
        .iter()
        .map(|task| serde_json::from_value(task["times"].clone()).unwrap())
        .collect()
}

/// Links carry seeds. These values come from xoshiro256++ and SplitMix64 written out in Python.
#[test]
fn a_seed_gives_the_same_table_for_ever() {
    assert_eq!(
        table(&[("tasks", "2"), ("machines", "3")], 7),
        [[28886.09, 119901.01, 71450.8], [1347900.97, 2093624.39, 955508.15]]
    );
}

#[test]
fn all_twelve_classes_have_their_order_range_and_mean() {
    for (consistency, sorted_every) in [("consistent", 1), ("partial", 2), ("inconsistent", 0)] {
        for (by_task, task_top) in [("high", 3000.0), ("low", 100.0)] {
            for (by_machine, machine_top) in [("high", 1000.0), ("low", 10.0)] {
                let class = [
                    ("consistency", consistency),
                    ("task-heterogeneity", by_task),
                    ("machine-heterogeneity", by_machine),
                ];
                let rows = table(&class, 1);
                assert_eq!((rows.len(), rows[0].len()), (512, 16));
                for stride in [1, 2] {
                    let is_sorted = rows.iter().all(|row| row.iter().step_by(stride).is_sorted());
                    assert_eq!(is_sorted, (1..=stride).contains(&sorted_every), "{class:?}");
                }
                let times = rows.concat();
                assert!(times.iter().all(|time| (1.0..=task_top * machine_top).contains(time)));
                // The mean of 512 uniform baselines has a standard error of 2.6%.
                let expected = (1.0 + task_top) / 2.0 * (1.0 + machine_top) / 2.0;
                assert!((times.iter().sum::<f64>() / 8192.0 / expected - 1.0).abs() < 0.1, "{class:?}");
            }
        }
    }
}

#[test]
fn a_table_above_the_limit_is_refused_before_it_is_made() {
    let error = Problem::generate("braun", &[("tasks", "200000"), ("machines", "1024")], 1).err().unwrap();
    assert!(error.to_string().contains("limit of 10 million table cells"));
}
