//! Score, Elo and the sequential test. The unit is a pair of games, since the two that share an opening are related.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use mnk_rules::{Outcome, Player};

/// The normal quantile for a 95% interval.
const Z: f64 = 1.959_964;

/// What a game gives `player`: 2 for a win, and 1 for a draw.
pub(crate) fn half_points(outcome: Outcome, player: Player) -> usize {
    outcome.winner().map_or(1, |winner| 2 * usize::from(winner == player))
}

/// The first engine's results.
#[derive(Default)]
pub(crate) struct Results {
    /// Losses, draws and wins.
    games: [u32; 3],
    /// Pairs by their half points, from 0 to 4.
    pairs: [u32; 5],
}

impl Results {
    pub(crate) fn add(&mut self, half_points: [usize; 2]) {
        half_points.into_iter().for_each(|points| self.games[points] += 1);
        self.pairs[half_points[0] + half_points[1]] += 1;
    }

    /// The number of pairs, and the mean and variance of a pair's score, with `prior` pairs added to each result.
    fn moments(&self, prior: f64) -> (f64, f64, f64) {
        let sum = |of: &dyn Fn(f64) -> f64| -> f64 {
            (0..)
                .zip(self.pairs)
                .map(|(points, count)| of(f64::from(points) / 4.0) * (f64::from(count) + prior))
                .sum()
        };
        let pairs = sum(&|_| 1.0);
        let mean = sum(&|score| score) / pairs;
        (pairs, mean, sum(&|score| (score - mean).powi(2)) / pairs)
    }

    /// Wilson's 95% interval for the score, which stays sensible near 0% and 100%. Each pair counts as the number of
    /// coin tosses that would vary as much.
    fn interval(&self) -> [f64; 2] {
        let (pairs, mean, variance) = self.moments(0.0);
        let tosses = if variance > 0.0 { pairs * mean * (1.0 - mean) / variance } else { pairs };
        let pull = Z * Z / tosses;
        let radius = (pull * mean * (1.0 - mean) + pull * pull / 4.0).sqrt();
        [-radius, radius].map(|offset| (mean + pull / 2.0 + offset) / (1.0 + pull))
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([losses, draws, wins], (_, score, _)) = (self.games, self.moments(0.0));
        let [low, high] = self.interval().map(elo);
        write!(f, "+{wins} ={draws} -{losses}, score {:.1}%, ", 100.0 * score)?;
        write!(f, "Elo {:+.0} (95%: {low:+.0} to {high:+.0})", elo(score))
    }
}

fn elo(score: f64) -> f64 {
    // Rounding must not turn a score of 0 or 1 into a finite figure.
    let score = ((score * 1e9).round() / 1e9).clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// A sequential probability ratio test between two Elo differences, with 5% error either way.
#[derive(Clone, Copy)]
pub(crate) struct Sprt {
    low: f64,
    high: f64,
}

impl Sprt {
    /// ln(0.95 / 0.05).
    const BOUND: f64 = 2.944_439;

    /// The log-likelihood ratio, in the normal approximation. The prior keeps a few equal pairs from seeming certain.
    fn ratio(self, results: &Results) -> f64 {
        let (pairs, mean, variance) = results.moments(0.25);
        let (low, high) = (expected_score(self.low), expected_score(self.high));
        pairs * (high - low) * (2.0 * mean - low - high) / (2.0 * variance)
    }

    pub(crate) fn is_over(self, results: &Results) -> bool {
        self.ratio(results).abs() >= Self::BOUND
    }

    /// Whether the test is over, in favour of the greater difference.
    pub(crate) fn is_passed(self, results: &Results) -> bool {
        self.ratio(results) >= Self::BOUND
    }

    pub(crate) fn report(self, results: &Results) -> String {
        let (Self { low, high }, ratio) = (self, self.ratio(results));
        let verdict = match self.is_over(results) {
            true => format!("{:+} is accepted", if ratio > 0.0 { high } else { low }),
            false => "undecided".into(),
        };
        format!(
            "SPRT of Elo {low:+} against {high:+}: LLR {ratio:.2} (bounds ±{:.2}), {verdict}",
            Self::BOUND
        )
    }
}

impl Default for Sprt {
    fn default() -> Self {
        Self { low: 0.0, high: 20.0 }
    }
}

impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (low, high) =
            text.split_once(',').context("two Elo differences are needed, as in 0,10")?;
        let (low, high): (f64, f64) = (low.parse()?, high.parse()?);
        ensure!(
            low.is_finite() && high.is_finite() && low < high,
            "the first must be less than the second"
        );
        Ok(Self { low, high })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn results(pairs: &[([usize; 2], usize)]) -> Results {
        let mut results = Results::default();
        pairs.iter().for_each(|&(pair, count)| (0..count).for_each(|_| results.add(pair)));
        results
    }

    #[test]
    fn pairs_that_are_won_or_lost_whole_give_wilsons_interval() {
        // The textbook interval for 75 successes in 100 is 65.70% to 82.45%.
        let results = results(&[([2, 2], 75), ([0, 0], 25)]);
        assert_eq!(results.to_string(), "+150 =0 -50, score 75.0%, Elo +191 (95%: +113 to +269)");
    }

    #[test]
    fn a_clean_sweep_has_a_lower_bound() {
        // Wilson's lower bound for 20 in 20 is 83.89%.
        assert!(results(&[([2, 2], 20)]).to_string().ends_with("Elo +inf (95%: +287 to +inf)"));
    }

    #[test]
    fn the_sequential_test_errs_about_as_often_as_it_says() {
        let (sprt, mut rng) = (Sprt { low: 0.0, high: 60.0 }, fastrand::Rng::with_seed(1));
        let mut acceptances = |elo: f64| {
            let mut accepts = || {
                let mut results = Results::default();
                while !sprt.is_over(&results) {
                    results.add([(); 2].map(|()| 2 * usize::from(rng.f64() < expected_score(elo))));
                }
                sprt.ratio(&results) > 0.0
            };
            (0..400).filter(|_| accepts()).count()
        };
        assert!((4..40).contains(&acceptances(0.0)));
        assert!((360..396).contains(&acceptances(60.0)));
    }
}
