//! Teaches a [`network`] by temporal differences, in games that end where a rule settles them.
//!
//! The games go where a proof would: a side that is ahead keeps to its best moves and sometimes peels columns off, and
//! the other tries more. No weights are shipped, so this serves every board and rule, and the very position in hand.

use std::sync::Mutex;

use fastrand::Rng;

use super::estimate::{Sequel, backed_up};
use super::network::{self, Network, Sample};
use crate::board::gravity::{MOVER, Node};
use crate::prove::Context;
use crate::prove::gravity::board::Board;
use crate::prove::gravity::bound::Score;
use crate::support::{Bits, Result, Task, in_parallel, lock};

/// More memory would go unused on a board of two words.
pub(super) const MOST_BYTES: usize = 64 << 20;

/// Samples are learnt in a random order from so many of the latest, and each twice on average.
const MOST_SAMPLES: usize = 50_000;
const REPEATS: usize = 2;

/// However large the proof looks, the first lesson is at most so many times as long as its trial.
const LONGEST_LESSON: f32 = 32.0;

const SAMPLES_BETWEEN_POLLS: usize = 256;

/// The rate of learning falls from the first to the last, and then stays.
const FIRST_RATE: f32 = 0.012;
const LAST_RATE: f32 = 0.002;

/// The noise in the choice of a move, and that of one move in ten.
const TEMPERATURE: f32 = 0.3;
const WILD_TEMPERATURE: f32 = 3.0;

/// The share of a sample's chance that comes from later in the game, if its move was within this logit of the best.
const LAMBDA: f32 = 0.7;
const NEARLY_BEST: f32 = 0.3;

/// How often a promising peel is played.
const PEELING: f32 = 0.3;

/// A node with a choice, and its `beta`.
pub(super) type Start<const W: usize, const L: usize> = (Node<W, L>, Score);

pub(super) struct Trainer<'a, const W: usize, const L: usize> {
    board: &'a Board<W, L>,
    context: Context<'a>,
    network: Network,
    rate: f32,
    samples: Vec<Sample<W, L>>,
    capacity: usize,
    /// How many of the samples came with the last batch.
    fresh: usize,
    rng: Rng,
}

impl<'a, const W: usize, const L: usize> Trainer<'a, W, L> {
    pub(super) fn new(board: &'a Board<W, L>, bytes: usize, context: Context<'a>) -> Self {
        let mut rng = Rng::with_seed(1);
        let capacity = (bytes / 8 / size_of::<Sample<W, L>>()).clamp(1, MOST_SAMPLES);
        let network = Network::new(bytes / 5 * 2, &mut rng);
        Self { board, context, network, rate: FIRST_RATE, samples: vec![], capacity, fresh: 0, rng }
    }

    pub(super) fn network(&self) -> &Network {
        &self.network
    }

    /// Learns from nothing. A trial of so many `plies` shows how large the proof is, and the lesson has twice its size.
    pub(super) fn begin(&mut self, root: Start<W, L>, plies: u64) -> Result<()> {
        self.train(&[root], plies, FIRST_RATE)?;
        let size = network::forecast(&self.network, self.board, &root.0).size.exp2();
        let plies = (2.0 * size).min(LONGEST_LESSON * plies as f32) as u64;
        self.train(&[root], plies, LAST_RATE)
    }

    /// Plays so many `plies` from the `starts`, of which there are some. The rate of learning falls evenly to `last_rate`.
    fn train(&mut self, starts: &[Start<W, L>], plies: u64, last_rate: f32) -> Result<()> {
        let (board, context, first_rate, mut played) = (self.board, self.context, self.rate, 0);
        // Threads play with a copy, while one learns from the games before.
        let mut network = self.network.clone();
        while played < plies {
            self.rate = first_rate + (last_rate - first_rate) * played as f32 / plies as f32;
            let batch_size = self.capacity.div_ceil(2).min((plies - played) as usize);
            let batch = Mutex::new(vec![]);
            let play = |rng| {
                let mut player = Player { board, network: &network, rng };
                while lock(&batch).len() < batch_size {
                    let game = player.play(starts);
                    context.budget.spend(game.len() as u64)?;
                    lock(&batch).extend(game);
                }
                Ok(())
            };
            let help = |_| {
                let (rng, play) = (self.rng.fork(), &play);
                Box::new(move || _ = play(rng)) as Task
            };
            let helpers = (1..context.threads).map(help).collect();
            in_parallel(helpers, || self.learn().and_then(|()| play(self.rng.fork())))?;
            self.keep(std::mem::take(&mut lock(&batch)));
            network.copy_from(&self.network);
            played += self.fresh as u64;
        }
        self.rate = last_rate;
        Ok(())
    }

    /// Learns more of what follows the `starts`.
    pub(super) fn refine(&mut self, starts: &[Start<W, L>], plies: u64) -> Result<()> {
        self.train(starts, plies, LAST_RATE)
    }

    fn learn(&mut self) -> Result<()> {
        for step in 0..REPEATS * self.fresh {
            let sample = &self.samples[self.rng.usize(..self.samples.len())];
            network::learn(&mut self.network, self.board, sample, self.rate);
            if step % SAMPLES_BETWEEN_POLLS == 0 {
                self.context.budget.check()?;
            }
        }
        Ok(())
    }

    fn keep(&mut self, batch: Vec<Sample<W, L>>) {
        let surplus = (self.samples.len() + batch.len()).saturating_sub(self.capacity);
        self.samples.drain(..surplus.min(self.samples.len()));
        self.fresh = batch.len();
        self.samples.reserve_exact(batch.len());
        self.samples.extend(batch);
    }
}

/// Both sides of one game.
struct Player<'a, const W: usize, const L: usize> {
    board: &'a Board<W, L>,
    network: &'a Network,
    rng: Rng,
}

impl<const W: usize, const L: usize> Player<'_, W, L> {
    fn play(&mut self, starts: &[Start<W, L>]) -> Vec<Sample<W, L>> {
        // With each sample, its mover's place at the next one, if the rest of the game tells of its chance.
        let (mut game, mut next) = (vec![], self.rng.choice(starts).copied());
        while let Some((node, beta)) = next {
            let moves = Sequel::of_moves(self.board, self.network, &node, beta);
            let logit = moves.iter().map(|it| it.forecast.logit).fold(f32::MIN, f32::max);
            let peel = (logit < 0.0).then(|| self.best_peel(&node, beta)).flatten();
            let forecast = backed_up(&moves, peel.map_or(f32::MAX, |it| it.forecast.risky_size()));
            let is_promising = |it: &Sequel<W, L>| it.forecast.logit + 2.0 * self.rng.f32() > 0.5;
            let peel = peel.filter(is_promising).filter(|_| self.rng.f32() < PEELING);
            let chosen = peel.unwrap_or_else(|| self.choose(&moves, logit));
            let is_telling = peel.is_none() && chosen.forecast.logit > logit - NEARLY_BEST;
            let sample = Sample { node, chance: forecast.chance(), size: forecast.size };
            game.push((sample, chosen.next.filter(|_| is_telling).map(|_| chosen.owner)));
            next = chosen.next;
        }
        let mut later = 0.5;
        for (sample, place) in game.iter_mut().rev() {
            if let Some(place) = *place {
                let own = if place == MOVER { later } else { 1.0 - later };
                sample.chance += LAMBDA * (own - sample.chance);
            }
            later = sample.chance;
        }
        game.into_iter().map(|(sample, _)| sample).collect()
    }

    /// A sample of the moves by their appeal, the best of which has this `logit`.
    fn choose(&mut self, moves: &[Sequel<W, L>], logit: f32) -> Sequel<W, L> {
        let temperature = if self.rng.u8(..10) == 0 { WILD_TEMPERATURE } else { TEMPERATURE };
        let temperature = if logit < -1.0 { 2.0 * temperature } else { temperature };
        // The most after Gumbel noise is a draw from the softmax.
        let noisy = |it: &Sequel<W, L>| it.appeal() - temperature * (-self.rng.f32().ln()).ln();
        let best = moves.iter().map(noisy).zip(moves).max_by(|a, b| a.0.total_cmp(&b.0));
        *best.expect("a node with a choice has moves").1
    }

    /// The best of a few peels, most of which take an outermost column.
    fn best_peel(&mut self, node: &Node<W, L>, beta: Score) -> Option<Sequel<W, L>> {
        let (board, playable) = (self.board, node.playable(self.board));
        let ends = Bits::from_iter([playable.first()?, playable.iter().last()?]);
        let is_tried = |cells: &Bits<W>| {
            let inner_columns = (*cells - ends).len();
            self.rng.u32(..1 << (2 * inner_columns)) == 0
        };
        let peeled =
            board.peels(node, beta).filter(is_tried).flat_map(|it| board.peel(node, it, beta));
        let sequels = peeled.map(|it| Sequel::of(board, self.network, it.node, beta));
        sequels
            .min_by(|one, other| one.forecast.risky_size().total_cmp(&other.forecast.risky_size()))
    }
}
