//! What `run` says of a simulation.

use std::io::{self, Write};

use serde_json::json;

use super::print;
use super::report::Report;
use crate::balance::figures::Measure;
use crate::balance::run::Run;
use crate::balance::{charts, theory};
use crate::figure::palette::LIGHT;
use crate::figure::svg;
use crate::message::counted;
use crate::time::significant;

impl Report for &Run {
    fn rows(&self) -> Vec<Vec<String>> {
        let rows = Measure::ALL.map(|measure| {
            let (about, (mean, interval)) = (measure.about(), self.record.figure(measure).texts());
            vec![about.name.into(), mean + about.unit, interval.unwrap_or_default()]
        });
        let interval = if self.setup.replications > 1 { "95% interval" } else { "" };
        [vec!["Figure".into(), "Mean".into(), interval.into()]].into_iter().chain(rows).collect()
    }

    fn summary(&self) -> String {
        let setup = &self.setup;
        let theory = theory::unbalanced(&setup.problem).filter(|theory| theory.mean_response.is_finite());
        let theory = theory.map(|theory| {
            format!(
                "Without balancing, {} theory gives {}.\n",
                theory.queue,
                significant(theory.mean_response, 4)
            )
        });
        format!(
            "{}: mean response {}, over {} of {}.\n{}",
            setup.policy.about.name,
            self.record.figure(Measure::Response).texts().0,
            counted(setup.replications, "replication"),
            counted(setup.tasks, "task"),
            theory.unwrap_or_default()
        )
    }

    fn write_json(&self, out: &mut dyn Write, seconds: f64) -> io::Result<()> {
        let mut object = json!({
            "algorithm": self.setup.policy.about.id,
            "seconds": seconds,
            "ci95": self.record.figure(Measure::Response).half_width,
            "unbalanced_theory": theory::unbalanced(&self.setup.problem).map(|theory| theory.mean_response),
        });
        for measure in Measure::ALL {
            object[measure.about().key] = self.record.figure(measure).mean.into();
        }
        print::json(out, &object)
    }

    fn svg(&self) -> String {
        let scene =
            charts::imbalance(self.setup.policy.about.name, self, &[], &LIGHT).scene(900.0, 300.0, &LIGHT);
        svg::paint(
            &scene,
            &format!("{}: load imbalance over time", self.setup.policy.about.name),
            LIGHT.ground,
        )
    }
}
