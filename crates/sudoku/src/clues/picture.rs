//! All of a puzzle's clues in one sketch, with words for those that would hide one another.

use std::collections::HashMap;

use super::{Clue, Figure, Ink, Layer, Point, Sketch};
use crate::grid::Shape;

/// In twentieths of a cell.
type Where = (i32, i32);

/// What a clue's figures take up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Spot {
    /// A dot, a sign or a number, which would cover another.
    Badge(Where),
    /// A bulb or a ring. One of each can share a cell.
    Round(Layer, Where),
    Leg(Where, Where),
    /// A cell of a line that would seem to go on into the next of its kind.
    OnLine(&'static str, usize),
}

/// The figures are from the bottom up.
pub fn picture(clues: &[Clue], shape: Shape) -> Sketch {
    let (mut sketch, mut owners) = (Sketch::new(shape), HashMap::<Spot, usize>::new());
    let mut is_spelt_out = vec![false; clues.len()];
    for (index, clue) in clues.iter().enumerate() {
        let (figures, notes) = (sketch.figures.len(), sketch.notes.len());
        let is_drawn = (clue.kind.draw)(clue, &mut sketch).is_some();
        let mut spots: Vec<_> = sketch.figures[figures..].iter().flat_map(spots).collect();
        spots.extend(sketch.lone_cells.drain(..).map(|cell| Spot::OnLine(clue.name(), cell)));
        // The branches of a thermometer, say, may share anything.
        let rival = |spot: &Spot| {
            owners.get(spot).copied().filter(|&owner| {
                let other = &clues[owner];
                let is_alike = other.kind == clue.kind && other.value == clue.value;
                other != clue && (!is_alike || matches!(spot, Spot::OnLine(..)))
            })
        };
        let covers = |spot| matches!(spot, &Spot::Badge(_)) && rival(spot).is_some();
        if !is_drawn || spots.iter().any(covers) {
            sketch.figures.truncate(figures);
            sketch.notes.truncate(notes);
            is_spelt_out[index] = true;
            continue;
        }
        for owner in spots.iter().filter_map(rival) {
            (is_spelt_out[owner], is_spelt_out[index]) = (true, true);
        }
        owners.extend(spots.into_iter().map(|spot| (spot, index)));
    }
    clues.iter().zip(is_spelt_out).filter(|it| it.1).for_each(|it| sketch.spell_out(it.0));
    // A wash hides nothing, so it goes over the rings that would hide it.
    let height =
        |it: &Figure| (it.layer == Layer::Badges, matches!(it.ink, Ink::Wash(_)), it.layer);
    sketch.figures.sort_by_key(height);
    sketch
}

fn spots(figure: &Figure) -> Vec<Spot> {
    let round = |&(x, y): &Point| ((20.0 * x).round() as i32, (20.0 * y).round() as i32);
    let points: Vec<_> = figure.points.iter().map(round).collect();
    let leg = |ends: &[Where]| Spot::Leg(ends[0].min(ends[1]), ends[0].max(ends[1]));
    match (figure.layer, &points[..]) {
        (Layer::Badges, &[at]) => vec![Spot::Badge(at)],
        (Layer::Badges, _) => Vec::new(),
        (Layer::Lines, [_, _, ..]) => points.windows(2).map(leg).collect(),
        _ => points.into_iter().map(|at| Spot::Round(figure.layer, at)).collect(),
    }
}
