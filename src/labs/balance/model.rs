//! What a problem says of all its hosts at once: the `model` of its file.

use crate::base::network;
use crate::base::parameter::Parameter;

const OF_GAPS: &[&str] = &["exponential", "erlang", "hyperexponential", "constant"];
const OF_SIZES: &[&str] = &["exponential", "erlang", "hyperexponential", "constant", "pareto"];

pub const LOAD: Parameter = Parameter::positive("load", "Arrival rate", "100");
pub const GAPS: Parameter = Parameter::choice("gaps", "Arrival gaps", "exponential", OF_GAPS);
pub const SIZES: Parameter = Parameter::choice("sizes", "Service times", "exponential", OF_SIZES);
pub const STAGES: Parameter = Parameter::whole("stages", "Erlang stages", "2", 1, 16);
pub const VARIATION: Parameter = Parameter::positive("variation", "Deviation ÷ mean", "2");
pub const SHAPE: Parameter = Parameter::positive("shape", "Pareto shape", "1.1");
pub const SPREAD: Parameter = Parameter::positive("spread", "Largest ÷ smallest", "1000");
pub const NETWORK: Parameter = Parameter::choice("network", "Network", network::MATRIX, network::NAMES);
pub const HOP_COST: Parameter = Parameter::number("hop-cost", "Cost of a hop", "1");
pub const PAID_AS: Parameter = Parameter::choice("paid-as", "Paid as", "delay", &["delay", "work"]);

pub const ALL: &[Parameter] =
    &[LOAD, GAPS, SIZES, STAGES, VARIATION, SHAPE, SPREAD, NETWORK, HOP_COST, PAID_AS];

/// This sets the arrival rate at which the tasks need that share of all the hosts' time.
pub const UTILISATION: Parameter = Parameter::positive("utilisation", "Utilisation, %", "70");
/// These three move all the events of one kind.
pub const BURST_AT: Parameter = Parameter::number("burst-at", "Time of the bursts", "1000");
pub const SLOW_FROM: Parameter = Parameter::number("slow-from", "Start of the slowdowns", "1000");
pub const SLOW_UNTIL: Parameter = Parameter::optional("slow-until", "End of the slowdowns", "the end");

pub const SWEEPABLE: &[Parameter] = &[
    LOAD,
    GAPS,
    SIZES,
    STAGES,
    VARIATION,
    SHAPE,
    SPREAD,
    BURST_AT,
    SLOW_FROM,
    SLOW_UNTIL,
    NETWORK,
    HOP_COST,
    PAID_AS,
    UTILISATION,
];
