//! Looks for a problem small enough for a slide, on which one algorithm beats another or is far from optimal.

use crate::base::fraction::{self, Fraction};
use crate::base::message::{Result, refuse};
use crate::base::random::Random;
use crate::lab::bound::Model;
use crate::lab::entrant::{Choice, Entrant, labels};
use crate::lab::exercise::Exercises;
use crate::lab::small::{Small, SmallProblems};
use crate::lab::{Document, FrontMatter, Lab, Problem};

/// For searching. Shrinking may take half as long again.
const SECONDS: f64 = 1.1;
const MOST_TASKS: usize = 6;
/// Problems drawn of each size, and changes tried on one problem.
const DRAWS: usize = 1500;
const CLIMB: usize = 250;

pub struct Finder<'a> {
    lab: &'static Lab,
    form: &'static SmallProblems,
    winner: Entrant,
    loser: Entrant,
    /// Whether the winner stands for the optimum.
    is_exact: bool,
    has_arrivals: bool,
    /// The seconds since the start.
    clock: &'a dyn Fn() -> f64,
}

impl<'a> Finder<'a> {
    /// Without a winner, it is the optimum.
    pub fn new(
        lab: &'static Lab,
        winner: Option<Entrant>,
        loser: Entrant,
        clock: &'a dyn Fn() -> f64,
    ) -> Result<Self> {
        let Exercises::Picked(form) = &lab.exercises else {
            refuse!("A simulation is random, so run an experiment instead.")
        };
        let is_exact = winner.is_none();
        let model = loser.about.can.model;
        let Some(winner) = winner.or_else(|| lab.exact(model).map(Entrant::plain)) else {
            refuse!("Schedlab has no exact optimum for jobs that arrive over time.")
        };
        let has_arrivals = model == Model::Arriving && winner.about.can.model == model;
        Ok(Self { lab, form, winner, loser, is_exact, has_arrivals, clock })
    }

    /// The winner's result and the loser's. `None` if one of them gives no schedule.
    fn ends(&self, small: &Small) -> Option<[Fraction; 2]> {
        let problem = Problem::new(small.document()).ok()?;
        let end =
            |entrant: &Entrant| problem.solve(entrant.about.id, &entrant.given).ok()?.metrics()[0].rank();
        Some([end(&self.winner)?, end(&self.loser)?])
    }

    fn ratio(&self, small: &Small) -> Fraction {
        self.ends(small)
            .filter(|[winner, _]| *winner > 0.into())
            .map_or(0.into(), |[winner, loser]| loser / winner)
    }

    fn draw(&self, tasks: usize, random: &mut Random) -> Small {
        let size = self.form.rows.least_size + random.index(2);
        Small::random(self.form, tasks, size, self.has_arrivals, random)
            .suiting(self.winner.about.can.needs.max(self.loser.about.can.needs))
    }

    fn has_time(&self) -> bool {
        (self.clock)() < SECONDS
    }

    /// The first win, trying few tasks before many.
    fn first_win(&self, random: &mut Random) -> Option<Small> {
        let sizes =
            (2..=MOST_TASKS + 2).cycle().flat_map(|tasks| std::iter::repeat_n(tasks, DRAWS / self.pace()));
        sizes
            .take_while(|_| self.has_time())
            .map(|tasks| self.draw(tasks, random))
            .find(|small| self.ratio(small) > 1.into())
    }

    /// Searches are slow, and get fewer problems of each size.
    fn pace(&self) -> usize {
        if [&self.winner, &self.loser].iter().any(|entrant| entrant.about.can.is_search) { 100 } else { 1 }
    }

    /// Climbs from one random problem after another.
    fn widest_win(&self, random: &mut Random) -> Option<Small> {
        let mut best: Option<(Fraction, Small)> = None;
        for tasks in (3..=MOST_TASKS).cycle().take(40).take_while(|_| self.has_time()) {
            let mut small = self.draw(tasks, random);
            let mut ratio = self.ratio(&small);
            for _ in (0..CLIMB).take_while(|_| self.has_time()) {
                let other = small.changed(random);
                let its = self.ratio(&other);
                if its >= ratio {
                    (small, ratio) = (other, its);
                }
            }
            if ratio > best.as_ref().map_or(1.into(), |best| best.0) {
                best = Some((ratio, small));
            }
        }
        best.map(|(_, small)| small)
    }

    /// With the winner, which the problem does not name.
    pub fn find(&self, seed: u64) -> Option<(Document, Choice)> {
        let random = &mut Random::new(seed);
        let mut small = if self.is_exact { self.widest_win(random) } else { self.first_win(random) }?;
        let least = if self.is_exact { self.ratio(&small) } else { 1.into() };
        let still_wins =
            |other: &Small| Some(self.ratio(other)).is_some_and(|ratio| ratio >= least && ratio > 1.into());
        while let Some(simpler) =
            small.simpler().into_iter().take_while(|_| (self.clock)() < 1.5 * SECONDS).find(still_wins)
        {
            small = simpler;
        }
        let names = labels(&[self.winner.clone(), self.loser.clone()]);
        let ends = self.ends(&small)?;
        let winner = &names[0];
        let loser = &names[1];
        let [short, long] = ends.map(fraction::show);
        let verb = self.lab.result_verb;
        let (title, note) = match self.is_exact {
            true => (
                format!("{loser} far from optimal"),
                format!(
                    "{loser} {verb} {long}, and the optimum is {short}: the worst ratio found with up to {MOST_TASKS} tasks and times up to 9."
                ),
            ),
            false => (
                format!("{winner} beats {loser}"),
                format!("{winner} {verb} {short}, and {loser} {verb} {long}."),
            ),
        };
        let mut document = small.document();
        document.front = FrontMatter {
            title: Some(title),
            note: Some(note),
            algorithm: Some(self.loser.about.id.into()),
            parameters: self.loser.given.clone(),
        };
        Some((document, self.winner.choice()))
    }
}
