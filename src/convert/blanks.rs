//! The rule for NaN and -1: either marks a puzzle's blanks only where nothing else does.
//!
//! Both are also what a failed conversion leaves behind, so a stray one must not pass for a blank.

/// A way to write a blank. Later ones are more suspect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blank {
    /// 0, "." and their like, which may be mixed.
    Plain,
    /// `None` in an array. It also goes with NaN, since a frame keeps it in a column with no digit.
    Null,
    /// NaN or `pd.NA`.
    Missing,
    MinusOne,
}

/// The blanks of one puzzle: for each kind, how many there are and the first of them.
#[derive(Default)]
pub struct Blanks([(usize, usize); 4]);

/// Two cells whose blanks do not go together.
pub struct MixedBlanks {
    pub odd: usize,
    pub usual: usize,
}

impl Blank {
    const ALL: [Self; 4] = [Self::Plain, Self::Null, Self::Missing, Self::MinusOne];

    /// The blank that a number other than a digit stands for, if any.
    pub fn of_number(number: f64) -> Option<Self> {
        match number {
            0.0 => Some(Self::Plain),
            -1.0 => Some(Self::MinusOne),
            _ => number.is_nan().then_some(Self::Missing),
        }
    }

    fn goes_with(self, other: Self) -> bool {
        match (self, other) {
            (Self::Null, kind) | (kind, Self::Null) => kind != Self::MinusOne,
            _ => self == other,
        }
    }
}

impl Blanks {
    pub fn note(&mut self, blank: Blank, cell: usize) {
        let (count, first) = &mut self.0[blank as usize];
        if *count == 0 {
            *first = cell;
        }
        *count += 1;
    }

    pub fn has(&self, blank: Blank) -> bool {
        self.count(blank) > 0
    }

    /// Blames the rarer of two kinds that do not go together, or in a tie the more suspect.
    pub fn mixture(&self) -> Option<MixedBlanks> {
        let present = || Blank::ALL.into_iter().rev().filter(|&kind| self.has(kind));
        let rivals = |kind: Blank| present().filter(move |&other| !kind.goes_with(other));
        let odd = present()
            .filter(|&kind| rivals(kind).next().is_some())
            .min_by_key(|&kind| self.count(kind))?;
        let usual = rivals(odd).max_by_key(|&kind| self.count(kind))?;
        Some(MixedBlanks { odd: self.0[odd as usize].1, usual: self.0[usual as usize].1 })
    }

    fn count(&self, blank: Blank) -> usize {
        self.0[blank as usize].0
    }
}
