//! A linear axis: the one place where values become pixels.

#[derive(Clone, Copy)]
pub struct Axis {
    /// The values at its two ends; the second is larger.
    pub values: (f64, f64),
    pub pixels: (f64, f64),
}

pub struct Tick {
    pub pixel: f64,
    pub label: String,
}

impl Axis {
    #[inline]
    pub fn pixel(self, value: f64) -> f64 {
        self.pixels.0 + (value - self.values.0) * self.pixels_per_unit()
    }

    pub fn shows(self, value: f64) -> bool {
        (self.values.0..=self.values.1).contains(&value)
    }

    #[inline]
    pub fn pixels_per_unit(self) -> f64 {
        (self.pixels.1 - self.pixels.0) / (self.values.1 - self.values.0)
    }

    /// Round values, at least `least_step` apart and as close as `room` for their labels allows.
    pub fn ticks(self, least_step: f64, room: impl Fn(&str) -> f64) -> Vec<Tick> {
        let finest = ((self.values.1 - self.values.0) / 12.0).max(least_step);
        let power = finest.log10().floor() as i32;
        let steps = (power..power + 3).flat_map(|power| [1.0, 2.0, 5.0].map(|factor| (factor, power)));
        let mut steps = steps.map(|(factor, power)| (factor * 10_f64.powi(power), power));
        let fitting = steps.find_map(|(step, power)| {
            let ticks = (step >= finest).then(|| self.ticks_every(step, power))?;
            ticks.iter().all(|tick| room(&tick.label) <= step * self.pixels_per_unit().abs()).then_some(ticks)
        });
        fitting.unwrap_or_default()
    }

    /// For an axis of logarithms.
    pub fn powers_of_ten(self, room: impl Fn(&str) -> f64) -> Vec<Tick> {
        let tick = |power: i32| {
            let units = [(12, "T"), (9, "G"), (6, "M"), (3, "k")];
            let (unit, suffix) = units.into_iter().find(|&(unit, _)| power >= unit).unwrap_or((0, ""));
            let label = format!("{:.*}{suffix}", (-power).max(0) as usize, 10_f64.powi(power - unit));
            Tick { pixel: self.pixel(power.into()), label }
        };
        let all: Vec<_> = (self.values.0.ceil() as i32..=self.values.1.floor() as i32).map(tick).collect();
        let skip =
            all.iter().map(|tick| room(&tick.label) / self.pixels_per_unit().abs()).fold(1.0, f64::max);
        all.into_iter().step_by(skip.ceil() as usize).collect()
    }

    /// `step` is 1, 2 or 5 times ten to the `power`.
    fn ticks_every(self, step: f64, power: i32) -> Vec<Tick> {
        let units = [(12, "T"), (9, "G"), (6, "M"), (3, "k")];
        let suits = |&(unit, _): &(i32, &str)| {
            power >= (unit - 1).max(3) && self.values.1 >= 10_f64.powi(unit.max(4))
        };
        let (unit, suffix) = units.into_iter().find(suits).unwrap_or((0, ""));
        let places = (unit - power).max(0) as usize;
        let multiples = (self.values.0 / step).ceil() as i64..=(self.values.1 / step + 1e-9).floor() as i64;
        let tick = |multiple| {
            let value = multiple as f64 * step;
            let label = if multiple == 0 {
                "0".into()
            } else {
                format!("{:.places$}{suffix}", value / 10_f64.powi(unit))
            };
            Tick { pixel: self.pixel(value), label }
        };
        multiples.map(tick).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Axis;

    fn labels(from: f64, to: f64) -> Vec<String> {
        Axis { values: (from, to), pixels: (0.0, 400.0) }
            .ticks(0.0, |_| 70.0)
            .into_iter()
            .map(|t| t.label)
            .collect()
    }

    #[test]
    fn ticks_are_round_short_and_distinct() {
        assert_eq!(labels(0.0, 184.0), ["0", "50", "100", "150"]);
        assert_eq!(labels(0.0, 0.35), ["0", "0.1", "0.2", "0.3"]);
        assert_eq!(labels(0.0, 9.7e6), ["0", "2M", "4M", "6M", "8M"]);
        assert_eq!(labels(3_000_010.0, 3_000_050.0), ["3000010", "3000020", "3000030", "3000040", "3000050"]);
    }
}
