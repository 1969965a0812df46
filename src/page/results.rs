//! A study's finished trials, as the browser stores them. Users keep these bytes, so another layout needs
//! another version.

use serde::{Deserialize, Serialize};

use crate::base::message::{Result, refuse};
use crate::base::packing::{append, unpack};
use crate::study::plan::{Circumstances, Outcome};
use crate::study::tally::Tally;

const VERSION: u8 = 1;

/// It stands apart from [`Outcome`], so that a change there cannot change what is stored unnoticed.
#[derive(Serialize, Deserialize)]
struct StoredOutcome {
    value: f64,
    bound: f64,
    beside: f32,
    seconds: f32,
    ignores_arrivals: bool,
    refusal: Option<Box<str>>,
    /// These are the problem's fingerprint, its number of machines, and a warning.
    circumstances: Option<(u64, usize, Option<Box<str>>)>,
}

impl From<Outcome> for StoredOutcome {
    fn from(outcome: Outcome) -> Self {
        let Outcome { value, bound, beside, seconds, ignores_arrivals, refusal, circumstances } = outcome;
        let circumstances = circumstances.map(|own| (own.problem, own.places, own.warning));
        Self { value, bound, beside, seconds, ignores_arrivals, refusal, circumstances }
    }
}

impl From<StoredOutcome> for Outcome {
    fn from(stored: StoredOutcome) -> Self {
        let StoredOutcome { value, bound, beside, seconds, ignores_arrivals, refusal, circumstances } =
            stored;
        let circumstances = circumstances
            .map(|(problem, places, warning)| Box::new(Circumstances { problem, places, warning }));
        Self { value, bound, beside, seconds, ignores_arrivals, refusal, circumstances }
    }
}

type StoredTrials = Vec<(usize, Vec<StoredOutcome>)>;

pub fn write(tally: &Tally) -> Vec<u8> {
    let trials: StoredTrials = tally
        .trials(tally.everywhere())
        .map(|(trial, outcomes)| (trial, outcomes.iter().cloned().map(Into::into).collect()))
        .collect();
    append(vec![VERSION], &trials)
}

/// The tally must be of the set-up that the trials were run with.
pub fn read(stored: &[u8], tally: &mut Tally) -> Result<()> {
    let [VERSION, trials @ ..] = stored else {
        refuse!("These results were stored by a later version of Schedlab. Press Run for new ones.")
    };
    for (trial, outcomes) in unpack::<StoredTrials>(trials)? {
        if trial >= tally.plan.trials() || outcomes.len() != tally.labels.len() {
            refuse!("The stored results do not fit this set-up. Press Run for new ones.");
        }
        tally.record(trial, &outcomes.into_iter().map(Into::into).collect::<Vec<_>>());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::custom::StudyDefinition;
    use crate::testing::given;

    fn tally(algorithms: &str) -> Tally {
        let given = given(&[("generator", "braun"), ("trials", "3"), ("algorithms", algorithms)]);
        Tally::new(
            StudyDefinition { name: "custom".into(), given, seed: 1, ..StudyDefinition::default() }
                .plan()
                .unwrap(),
        )
    }

    #[test]
    fn version_1_is_read_and_written_byte_for_byte() {
        let outcome = |value: f64| {
            [&value.to_le_bytes()[..], &4.0_f64.to_le_bytes(), &0.5_f32.to_le_bytes(), &[0; 7]].concat()
        };
        // The version, the number of trials, the trial's index, and the number of its outcomes.
        let stored = [vec![1, 1, 2, 2], outcome(7.0), outcome(5.0)].concat();
        let mut two = tally("mct,met");
        read(&stored, &mut two).unwrap();
        assert_eq!([0, 1].map(|entrant| two.mean(two.everywhere(), entrant)), [7.0, 5.0]);
        assert_eq!(write(&two), stored);
        assert!(read(&stored, &mut tally("mct,met,olb")).is_err());
    }
}
