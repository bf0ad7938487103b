//! Shares and correlations, with intervals over speakers.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Figures;

const RESAMPLES: usize = 1_000;

/// One measure, as a share or a correlation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Figure {
    /// The measure over all speakers.
    pub value: f64,
    /// The lower end of its 95% interval, from resampling the speakers.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// How many sounds, words or recordings it rests on.
    pub count: u64,
}

/// The sums of 1, x, y, x², y² and xy. A share uses the first two.
#[derive(Clone, Copy, Default)]
struct Sums([f64; 6]);

impl Sums {
    fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, more)| *sum += more);
    }

    fn value(&self, name: &str) -> Option<f64> {
        let [count, x, y, xx, yy, xy] = self.0;
        let value = if name.ends_with("_correlation") {
            (count * xy - x * y) / ((count * xx - x * x) * (count * yy - y * y)).sqrt()
        } else {
            x / count
        };
        value.is_finite().then(|| (value * 1e4).round() / 1e4)
    }
}

#[derive(Default)]
pub(super) struct Tallies(BTreeMap<&'static str, Sums>);

impl Tallies {
    pub fn count(&mut self, name: &'static str, is_hit: bool) {
        self.count_many(name, usize::from(is_hit), 1);
    }

    pub fn count_many(&mut self, name: &'static str, hits: usize, of: usize) {
        self.0.entry(name).or_default().add(&Sums([of as f64, hits as f64, 0.0, 0.0, 0.0, 0.0]));
    }

    /// `name` must end in `_correlation`.
    pub fn pair(&mut self, name: &'static str, ours: f32, experts: f32) {
        let (x, y) = (f64::from(ours), f64::from(experts));
        self.0.entry(name).or_default().add(&Sums([1.0, x, y, x * x, y * y, x * y]));
    }

    pub fn add(&mut self, other: &Self) {
        other.0.iter().for_each(|(name, sums)| self.0.entry(name).or_default().add(sums));
    }
}

/// Every measure that is defined for these speakers.
pub(super) fn figures(speakers: &[Tallies]) -> Figures {
    let mut all = Tallies::default();
    speakers.iter().for_each(|speaker| all.add(speaker));
    let figure = |(&name, total): (&&'static str, &Sums)| {
        let each: Vec<_> =
            speakers.iter().map(|s| s.0.get(name).copied().unwrap_or_default()).collect();
        let mut random = fastrand::Rng::with_seed(0);
        let resample = |_| {
            let mut sums = Sums::default();
            (0..each.len()).for_each(|_| sums.add(&each[random.usize(..each.len())]));
            sums.value(name)
        };
        let mut values: Vec<_> = (0..RESAMPLES).filter_map(resample).collect();
        values.sort_by(f64::total_cmp);
        let tail = values.len() / 40;
        let (low, high) = (*values.get(tail)?, values[values.len() - 1 - tail]);
        Some((name, Figure { value: total.value(name)?, low, high, count: total.0[0] as u64 }))
    };
    all.0.iter().filter_map(figure).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_correlation_is_pearsons_over_all_speakers() {
        let mut speakers = [Tallies::default(), Tallies::default()];
        for (at, (x, y)) in [(1.0, 2.0), (2.0, 1.0), (3.0, 4.0), (4.0, 3.0)].into_iter().enumerate()
        {
            speakers[at % 2].pair("word_correlation", x, y);
            speakers[0].pair("flat_correlation", x, 1.0);
        }
        let figures = figures(&speakers);
        assert_eq!(figures["word_correlation"].value, 0.6);
        assert!(!figures.contains_key("flat_correlation"));
    }

    #[test]
    fn an_interval_reflects_speakers_and_not_words() {
        let speaker = |hits| {
            let mut tallies = Tallies::default();
            tallies.count_many("caught", hits, 10_000);
            tallies
        };
        let figure = figures(&[speaker(1_000), speaker(3_000)])["caught"];
        assert_eq!(figure, Figure { value: 0.2, low: 0.1, high: 0.3, count: 20_000 });
    }
}
