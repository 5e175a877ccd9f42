//! How the length of a chain counts towards its score, and the choice between chains.

use super::scale::{Score, Technique};
use super::step::{Fact, Reason, Step};

/// A technique, and its score before length is counted.
pub type ChainKind = (Technique, Score);

/// The most facts that a chain can have with 0, 1, 2, ... tenths added to its score.
fn longest_for_each_tenth() -> impl Iterator<Item = usize> {
    (0..10).flat_map(|doublings| [4 << doublings, 6 << doublings]).map(|threshold| threshold + 2)
}

/// Keeps the chain with the lowest score, and of those the first with the fewest facts.
#[derive(Default)]
pub struct Shortest(Option<(Step, usize)>);

impl Shortest {
    /// The most facts that a chain of this kind may have and still be kept.
    pub fn room(&self, (_, base): ChainKind) -> usize {
        let Some((best, length)) = &self.0 else { return Fact::COUNT };
        let Some(spare) = best.score.checked_sub(base).map(usize::from) else { return 0 };
        let longest = |tenths| longest_for_each_tenth().nth(tenths).unwrap_or(Fact::COUNT);
        longest(spare).min(length - 1).max(spare.checked_sub(1).map_or(0, longest))
    }

    /// `build` runs only if its step would be kept, and is given the kind with its full score.
    pub fn offer(
        &mut self,
        kind: ChainKind,
        length: usize,
        build: impl FnOnce(ChainKind) -> Option<Step>,
    ) {
        if length <= self.room(kind) {
            let tenths = longest_for_each_tenth().take_while(|&longest| length > longest).count();
            if let Some(step) = build((kind.0, kind.1 + tenths as Score)) {
                self.0 = Some((step, length));
            }
        }
    }

    /// Offers a chain that proves one fact.
    pub fn offer_proof(
        &mut self,
        kind: ChainKind,
        length: usize,
        fact: Fact,
        reason: impl FnOnce() -> Reason,
    ) {
        self.offer(kind, length, |kind| match fact {
            Fact { candidate, is_true: true } => Some(Step::placing(kind, candidate, reason())),
            Fact { candidate, is_true: false } => Step::removing(kind, [candidate], reason),
        });
    }

    pub fn into_step(self) -> Option<Step> {
        self.0.map(|(step, _)| step)
    }
}
