//! Random hosts.

use super::document::{Document, Host};
use crate::catalog::Generator;
use crate::front::Front;
use crate::lab::{self, Kind};
use crate::limits;
use crate::message::Result;
use crate::names::numbered;
use crate::number::Number;
use crate::parameter::{Parameter, Settings};
use crate::random::Random;

pub static RANDOM: Generator = Generator {
    kind: Kind::Balance,
    id: "random-hosts",
    name: "Random hosts",
    idea: "Tasks come to every host at the same rate. How busy that makes each host is drawn uniformly, around the mean.",
    parameters: &[
        Parameter::whole("hosts", "Hosts", "8", 1, limits::MACHINES),
        Parameter::whole("groups", "Groups", "2", 1, limits::MACHINES),
        Parameter::whole("busy", "Mean busy, %", "70", 1, 200),
        Parameter::whole("spread", "Spread, % of that", "35", 0, 99),
    ],
    is_random: true,
    generate,
};

fn generate(settings: &Settings, random: &mut Random) -> Result<lab::Document> {
    let [count, groups, busy, spread] =
        ["hosts", "groups", "busy", "spread"].map(|name| settings.whole(name));
    let hosts = (0..count).map(|index| {
        let percent = busy as f64 * (1.0 + random.between(-1.0, 1.0) * spread as f64 / 100.0);
        let service = Number::ratio(percent.round().max(1.0) as i64, 10);
        let group = if groups > 1 { numbered('G', index * groups.min(count) / count) } else { String::new() };
        Host { group, ..Host::new(numbered('H', index), Number::whole(10), service) }
    });
    let front = Front { title: Some(format!("{count} random hosts")), ..Front::default() };
    Ok(Document { front, hosts: hosts.collect(), ..Document::default() }.into())
}
