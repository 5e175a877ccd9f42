//! Naked and hidden pairs. They cost too much to look for after every guess, but once, before a
//! board is linked, they spare a third of the 17-clue puzzles that get that far.

use crate::grid::{CellSet, Shape, classic};

/// For each digit, the open cells where it may stand.
pub type Places = [CellSet; 9];

/// Removes what pairs rule out, and returns whether there was any.
#[inline(always)]
pub fn apply(places: &mut Places, bivalue: CellSet) -> bool {
    let before = *places;
    for (second, &with_second) in before.iter().enumerate() {
        for (first, &with_first) in before[..second].iter().enumerate() {
            let holders = with_first & with_second & bivalue;
            for cell in holders.iter().filter(|_| holders.len() > 1) {
                for partner in (holders & classic::peers(cell)).iter() {
                    let seeing_both = classic::peers(cell) & classic::peers(partner);
                    places[first] -= seeing_both;
                    places[second] -= seeing_both;
                }
            }
        }
    }
    for number in 0..27 {
        let unit = classic::cells_of(Shape::CLASSIC.unit_numbered(number));
        // Written every time and kept only for two places: a branch here would mispredict.
        let (mut pairs, mut count) = ([(CellSet::EMPTY, 0); 9], 0);
        for (digit, &cells) in before.iter().enumerate() {
            pairs[count % 9] = (cells & unit, digit);
            count += usize::from((cells & unit).len() == 2);
        }
        for (at, &(cells, second)) in pairs[..count].iter().enumerate() {
            if let Some(&(_, first)) = pairs[..at].iter().find(|(other, _)| *other == cells) {
                let others = (0..9).filter(|&digit| digit != first && digit != second);
                others.for_each(|digit| places[digit] -= cells);
            }
        }
    }
    *places != before
}
