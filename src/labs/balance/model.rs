//! What a problem says of all its hosts at once: the `model` of its file.

use crate::base::network;
use crate::base::parameter::Parameter;

const SPREADS: &[&str] = &["exponential", "erlang", "hyperexponential", "constant"];

pub const LOAD: Parameter = Parameter::positive("load", "Arrival rate", "100");
pub const GAPS: Parameter = Parameter::choice("gaps", "Arrival gaps", "exponential", SPREADS);
pub const SIZES: Parameter = Parameter::choice("sizes", "Service times", "exponential", SPREADS);
pub const STAGES: Parameter = Parameter::whole("stages", "Erlang stages", "2", 1, 16);
pub const VARIATION: Parameter = Parameter::positive("variation", "Deviation ÷ mean", "2");
pub const BURST_AT: Parameter = Parameter::number("burst-at", "Burst at time", "1000");
pub const SLOW_FROM: Parameter = Parameter::number("slow-from", "Slow from time", "1000");
pub const SLOW_UNTIL: Parameter = Parameter::optional("slow-until", "Slow until time", "the end");
pub const NETWORK: Parameter = Parameter::choice("network", "Network", network::MATRIX, network::NAMES);
pub const HOP_COST: Parameter = Parameter::number("hop-cost", "Cost of a hop", "1");
pub const PAID_AS: Parameter = Parameter::choice("paid-as", "Paid as", "delay", &["delay", "work"]);

pub const ALL: &[Parameter] =
    &[LOAD, GAPS, SIZES, STAGES, VARIATION, BURST_AT, SLOW_FROM, SLOW_UNTIL, NETWORK, HOP_COST, PAID_AS];
