//! Looks for a problem small enough for a slide, on which one algorithm beats another or is far from optimal.

use super::small::Small;
use crate::catalog;
use crate::cube::method::Model;
use crate::entrant::{Choice, Entrant, labels};
use crate::fraction::{self, Fraction};
use crate::front::Front;
use crate::lab::{Document, Kind, Problem};
use crate::message::{Result, refuse};
use crate::parameter::Given;
use crate::random::Random;

/// For searching. Shrinking may take half as long again.
const SECONDS: f64 = 1.1;
const MOST_TASKS: usize = 6;
/// Problems drawn of each size, and changes tried on one problem.
const DRAWS: usize = 1500;
const CLIMB: usize = 250;

pub struct Finder<'a> {
    kind: Kind,
    winner: Entrant,
    loser: Entrant,
    /// Whether the winner stands for the optimum.
    is_exact: bool,
    has_arrivals: bool,
    /// The seconds since the start.
    clock: &'a dyn Fn() -> f64,
}

pub fn model_of(kind: Kind, entrant: &Entrant) -> Model {
    let method = catalog::method_with(entrant.about.id, &Given::new()).ok().filter(|_| kind == Kind::Cube);
    method.map_or(Model::Unbroken, |(method, _)| method.model)
}

/// The algorithm that gives the optimum of a small problem.
pub fn exact(kind: Kind, model: Model) -> Result<Entrant> {
    match model {
        Model::Unbroken => Entrant::new(kind, &Choice { algorithm: "best".into(), parameters: Given::new() }),
        Model::Preemptive => {
            Entrant::new(kind, &Choice { algorithm: "minimum-finish".into(), parameters: Given::new() })
        }
        Model::Arriving => refuse!("Schedlab has no exact optimum for jobs that arrive over time."),
    }
}

impl<'a> Finder<'a> {
    /// Without a winner, it is the optimum.
    pub fn new(
        kind: Kind,
        winner: Option<Entrant>,
        loser: Entrant,
        clock: &'a dyn Fn() -> f64,
    ) -> Result<Self> {
        if kind == Kind::Balance {
            refuse!("A simulation is random, so run an experiment instead.");
        }
        let (is_exact, model) = (winner.is_none(), model_of(kind, &loser));
        let winner = winner.map_or_else(|| exact(kind, model), Ok)?;
        let has_arrivals = model == Model::Arriving && model_of(kind, &winner) == model;
        Ok(Self { kind, winner, loser, is_exact, has_arrivals, clock })
    }

    /// The winner's makespan and the loser's. `None` if one of them gives no schedule.
    fn ends(&self, small: &Small) -> Option<[Fraction; 2]> {
        let problem = Problem::new(small.document()).ok()?;
        let end = |entrant: &Entrant| {
            let run = problem.run(entrant.about.id, &entrant.given, |_| 0.0).ok()?;
            run.is_feasible().then(|| run.makespan())
        };
        Some([end(&self.winner)?, end(&self.loser)?])
    }

    fn ratio(&self, small: &Small) -> Fraction {
        self.ends(small).map_or(0.into(), |[winner, loser]| loser / winner)
    }

    fn draw(&self, tasks: usize, random: &mut Random) -> Small {
        let size = if self.kind == Kind::Cube { 1 } else { 2 } + random.index(2);
        Small::random(self.kind, tasks, size, self.has_arrivals, random)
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
        if [&self.winner, &self.loser].iter().any(|entrant| entrant.about.has("iterations")) {
            100
        } else {
            1
        }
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
        let (names, ends) = (labels(&[self.winner.clone(), self.loser.clone()]), self.ends(&small)?);
        let (winner, loser, [short, long]) = (&names[0], &names[1], ends.map(fraction::show));
        let (title, note) = match self.is_exact {
            true => (
                format!("{loser} far from optimal"),
                format!(
                    "{loser} ends at {long}, and the optimum is {short}: the worst ratio found with up to {MOST_TASKS} tasks and times up to 9."
                ),
            ),
            false => (
                format!("{winner} beats {loser}"),
                format!("{winner} ends at {short}, and {loser} at {long}."),
            ),
        };
        let mut document = small.document();
        *document.front_mut() = Front {
            title: Some(title),
            note: Some(note),
            algorithm: Some(self.loser.about.id.into()),
            parameters: self.loser.given.clone(),
        };
        Some((document, self.winner.choice()))
    }
}
