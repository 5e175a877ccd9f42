//! Dancing links on a puzzle that is more than exact cover: after each choice, prune.

use dlx::exact_cover::{CoverSearch, Links, Matrix, Veto};

use crate::constraints::Contradiction;
use crate::encoding::{Encoding, Placement};
use crate::grid::DigitSet;
use crate::prune::{Depth, Pruner};
use crate::puzzle::Puzzle;

/// Hides the options that a puzzle's constraints forbid.
pub struct PruningVeto {
    pruner: Pruner,
    placements: Vec<Placement>,
    /// For each cell, the tag of each digit's option, with 1 first.
    tags: Vec<Vec<u32>>,
    /// For each cell, the item of the last blank up to it.
    cell_items: Vec<u32>,
    /// The candidates at the start and after each choice in force, end to end.
    saved: Vec<DigitSet>,
}

/// A search of any puzzle that has not begun, and what each of its options does.
pub fn pruning_search(
    puzzle: &Puzzle,
    depth: Depth,
) -> (CoverSearch<Links, Option<PruningVeto>>, Vec<Placement>) {
    let without_veto =
        |Encoding { links, placements, .. }| (CoverSearch::with_veto(links, None), placements);
    if puzzle.is_exact_cover() {
        return without_veto(Encoding::of(puzzle));
    }
    let (mut pruner, givens) = (Pruner::new(puzzle, depth), puzzle.givens().cells());
    if let Err(Contradiction(cell)) = pruner.run(&mut 0) {
        // Leave a blank with no option, so that a trace can say where the search failed.
        let blank = (cell..givens.len()).chain(0..cell).find(|&cell| givens[cell] == 0);
        return without_veto(blank.map_or_else(Encoding::impossible, |blank| {
            let mut candidates = puzzle.candidates();
            candidates[blank] = DigitSet::EMPTY;
            Encoding::tagged(puzzle, &candidates)
        }));
    }
    let saved = pruner.grid.sets().to_vec();
    let Encoding { links, placements, first_tag } = Encoding::tagged(puzzle, &saved);
    let mut tags = vec![vec![0; puzzle.shape().size()]; givens.len()];
    for (tag, &Placement { cell, digit }) in (first_tag..).zip(&placements) {
        tags[usize::from(cell)][usize::from(digit) - 1] = tag;
    }
    let count_blank = |blanks: &mut u32, &digit: &u8| {
        *blanks += u32::from(digit == 0);
        Some(blanks.saturating_sub(1))
    };
    let cell_items = givens.iter().scan(0, count_blank).collect();
    let veto = PruningVeto { pruner, placements: placements.clone(), tags, cell_items, saved };
    (CoverSearch::with_veto(links, Some(veto)), placements)
}

impl Veto<Links> for PruningVeto {
    fn after(
        &mut self,
        links: &mut Links,
        node: u32,
        depth: usize,
        work: &mut usize,
    ) -> Option<u32> {
        let Self { pruner, placements, tags, cell_items, saved } = self;
        let Placement { cell, digit } = placements[links.option_of(node)];
        saved.truncate(depth * tags.len());
        let before = &saved[(depth - 1) * tags.len()..];
        pruner.grid.restore(before);
        pruner.place(cell.into(), digit);
        *work += tags.len() / 16;
        if let Err(Contradiction(cell)) = pruner.run(work) {
            return Some(cell_items[cell]);
        }
        for ((&old, &new), tags) in before.iter().zip(pruner.grid.sets()).zip(tags) {
            (old - new).iter().for_each(|digit| links.cover(tags[usize::from(digit) - 1]));
        }
        saved.extend_from_slice(pruner.grid.sets());
        None
    }
}
