//! A set of digits in one machine word.

use std::ops::{BitAnd, BitOr, Sub};

use super::set_bits;

/// A set of digits from 1 to 31. Bit `d` stands for digit `d`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DigitSet(u32);

impl DigitSet {
    /// The set with no digits.
    pub const EMPTY: Self = Self(0);

    /// The digits from 1 to `size`.
    pub const fn up_to(size: usize) -> Self {
        Self((2 << size) - 2)
    }

    /// The set of one digit, or the empty set for a blank.
    #[inline]
    pub const fn of(digit: u8) -> Self {
        // A table, since the baseline x86-64 has no quick shift by a variable.
        const SETS: [u32; 256] = {
            let (mut sets, mut digit) = ([0; 256], 1);
            while digit < 32 {
                sets[digit] = 1 << digit;
                digit += 1;
            }
            sets
        };
        Self(SETS[digit as usize])
    }

    /// Whether the digit is in the set.
    #[inline]
    pub const fn contains(self, digit: u8) -> bool {
        self.0 >> digit & 1 != 0
    }

    /// The number of digits.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The sum of a positive weight for each digit.
    #[inline]
    pub const fn weight(self) -> u64 {
        self.0 as u64
    }

    /// Whether there are no digits.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The digits, smallest first.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = u8> {
        set_bits(self.0.into()).map(|digit| digit as u8)
    }
}

impl BitOr for DigitSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for DigitSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for DigitSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<u8> for DigitSet {
    fn from_iter<I: IntoIterator<Item = u8>>(digits: I) -> Self {
        digits.into_iter().fold(Self::EMPTY, |set, digit| set | Self::of(digit))
    }
}
