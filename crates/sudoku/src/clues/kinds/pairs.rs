//! Each digit and the next are one of the listed pairs, as on a parity line or a slow thermometer.

use crate::clues::{Checked, Clue, ClueFault, Ink, Kind, Layer, Sketch, Value};
use crate::constraints::{Model, Relation};
use crate::grid::DigitSet;
use crate::grid::symbols::to_line;

pub static KIND: Kind = Kind {
    name: "pairs",
    meaning: "each digit and the next are one of its pairs, in that order",
    has_no_repeats: false,
    check,
    state,
    draw,
};

const TEAL: u32 = 0x00b3ad;
const WIDTH: f32 = 0.15;

fn check(clue: &Clue) -> Checked {
    clue.is_line(2)?;
    let is_digit = |number| (1..=clue.size() as i32).contains(number);
    let are_digits = pairs(clue).iter().all(|(digit, next)| is_digit(digit) && is_digit(next));
    if are_digits && !pairs(clue).is_empty() { Ok(()) } else { Err(ClueFault::Pairs) }
}

fn state(clue: &Clue, model: &mut Model) {
    let after = followers(clue);
    let may_follow = |digit: i32, next: i32| after[digit as usize].contains(next as u8);
    model.relate(&clue.cells, &Relation::new(clue.size(), may_follow));
}

fn draw(clue: &Clue, sketch: &mut Sketch) -> Option<()> {
    let (points, after) = (sketch.path(&clue.cells)?, followers(clue));
    let is_mutual = |&(digit, next): &(i32, i32)| after[next as usize].contains(digit as u8);
    let has_direction = !pairs(clue).iter().all(is_mutual);
    let rule = in_words(&after, if has_direction { "before" } else { "beside" });
    let letter = sketch.letter_for(&rule);
    let at = Sketch::halfway(points[0], points[1]);
    sketch.ring(Layer::Badges, Ink::Paper, &[at], 0.38);
    sketch.text(Ink::Text, at, 0.28, &letter);
    if !has_direction && points.len() == 2 && sketch.border(clue.cells[0], clue.cells[1]).is_some()
    {
        return sketch.note(format!("Dot {letter}: {rule}."));
    }
    if let (true, &[.., from, to]) = (has_direction, &points[..]) {
        sketch.stroke(Layer::Lines, Ink::Wash(TEAL), &Sketch::head(from, to, 0.36), WIDTH);
    }
    let way = if has_direction { ", towards its arrowhead" } else { "" };
    sketch.line(&clue.cells, TEAL, WIDTH, format!("Teal line {letter}{way}: {rule}."))
}

fn pairs(clue: &Clue) -> &[(i32, i32)] {
    if let Value::Pairs(pairs) = &clue.value { pairs } else { &[] }
}

/// The digits that may come after each digit. None come after 0.
fn followers(clue: &Clue) -> Vec<DigitSet> {
    let mut after = vec![DigitSet::EMPTY; clue.size() + 1];
    pairs(clue).iter().for_each(|&(digit, next)| after[digit as usize] |= DigitSet::of(next as u8));
    after
}

/// Digits with the same followers share a clause, so a parity line needs two.
fn in_words(after: &[DigitSet], relation: &str) -> String {
    let listed = |set: DigitSet| match &Vec::from_iter(set.iter().map(|it| to_line(&[it])))[..] {
        [least, _, .., most] if set == DigitSet::between(set.extremes().0, set.extremes().1) => {
            format!("{least}-{most}")
        }
        symbols => symbols.join("/"),
    };
    let clause = |(digit, &next): (u8, &DigitSet)| {
        let alike: DigitSet = (0..).zip(after).filter(|it| *it.1 == next).map(|it| it.0).collect();
        let is_first = !next.is_empty() && alike.first() == Some(digit);
        is_first.then(|| format!("{} {relation} {}", listed(alike), listed(next)))
    };
    Vec::from_iter((0..).zip(after).filter_map(clause)).join("; ")
}
