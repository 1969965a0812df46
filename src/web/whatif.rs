//! Forced steps, the review, and the curve beside a dragged bar.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::view::RunView;
use super::{Choice, Js, Outgoing, read};
use crate::base::fraction::{brief, float};
use crate::base::packing::{pack, unpack};
use crate::base::slot::Slot;
use crate::lab::bound::Bound;
use crate::lab::gesture::Dial;
use crate::lab::{Problem, Run};
use crate::labs;
use crate::whatif::forcing::{Forced, Forcing, Original};
use crate::whatif::review::{EFFORT, Review, Reviewer};
use crate::whatif::varying::{VariedCurve, vary};

#[derive(Serialize, Deserialize, Tsify)]
pub struct ForcedSteps(Vec<Forced>);

#[derive(Serialize, Tsify)]
pub struct ChangedRun {
    /// They are packed, and are missing if the run is the algorithm's own after all.
    moves: Option<Vec<u8>>,
    /// These are the makespans without the forced steps and with them.
    before: String,
    after: String,
    /// This is the new makespan as a share of the old one.
    ratio: f64,
    refusals: Vec<Option<String>>,
}

pub(super) fn original(problem: &Problem, choice: Ts<Choice>, record: &[u8]) -> Js<Original> {
    let choice = read(choice)?;
    Ok(Original::new(problem, &choice, problem.reopen(&choice, record)?)?)
}

/// The page asks this before it offers a review or a forced step, so that no control leads only to a refusal.
pub(super) struct Subject {
    pub problem: Problem,
    pub original: Original,
    /// This is the original's run, or that with some steps forced.
    pub run: Arc<dyn Run>,
}

#[wasm_bindgen]
impl RunView {
    #[wasm_bindgen(js_name = canReview)]
    pub fn can_review(&self) -> bool {
        self.1.as_ref().is_some_and(|subject| Reviewer::takes_run(&subject.problem, &subject.run))
    }

    #[wasm_bindgen(js_name = canTakeOver)]
    pub fn can_take_over(&self) -> bool {
        self.1.as_ref().is_some_and(|subject| subject.original.steering().is_ok())
    }
}

/// `moves` come from [`force`].
pub(super) fn shown(original: &Original, moves: Option<Vec<u8>>) -> Js<Arc<dyn Run>> {
    Ok(original.changed(moves.map(|moves| unpack(&moves)).transpose()?.unwrap_or_default())?)
}

/// An algorithm that cannot go on refuses every step.
pub(super) fn force(original: &Original, forced: Ts<ForcedSteps>) -> Js<Ts<ChangedRun>> {
    let forced = read(forced)?.0;
    let Forcing { moves, refusals } = original.force(&forced).unwrap_or_else(|error| Forcing {
        moves: Default::default(),
        refusals: vec![Some(error); forced.len()],
    });
    let packed = moves.changes.if_any().map(|_| pack(&moves));
    let before = original.run.makespan();
    let after = original.changed(moves)?.makespan();
    let changed = ChangedRun {
        moves: packed,
        before: brief(before),
        after: brief(after),
        ratio: float(after) / float(before).max(f64::MIN_POSITIVE),
        refusals: refusals.iter().map(|refusal| refusal.as_ref().map(ToString::to_string)).collect(),
    };
    changed.sent()
}

fn opened(document: &[u8]) -> Js<Problem> {
    Ok(Problem::new(labs::unpack(document, None)?)?)
}

#[wasm_bindgen(js_name = reviewRun)]
pub fn review_run(
    document: &[u8],
    bounds: &[u8],
    choice: Ts<Choice>,
    record: &[u8],
    moves: Option<Vec<u8>>,
) -> Js<Ts<Review>> {
    let problem = opened(document)?;
    let reviewer = Reviewer::new(&problem, &unpack::<Vec<Bound>>(bounds)?, EFFORT)?;
    let original = original(&problem, choice, record)?;
    reviewer.of_run(&shown(&original, moves)?, &original)?.sent()
}

/// `slots` come from a builder.
#[wasm_bindgen(js_name = reviewSchedule)]
pub fn review_schedule(document: &[u8], slots: &[u8]) -> Js<Ts<Review>> {
    Reviewer::new(&opened(document)?, &[], EFFORT)?.of_schedule(&unpack::<Vec<Slot>>(slots)?)?.sent()
}

#[wasm_bindgen(js_name = varyNumber)]
pub fn vary_number(
    document: &[u8],
    choice: Ts<Choice>,
    forced: Ts<ForcedSteps>,
    dial: Ts<Dial>,
    values: Vec<String>,
) -> Js<Ts<VariedCurve>> {
    vary(&opened(document)?, &read(choice)?, &read(forced)?.0, read(dial)?, &values)?.sent()
}
