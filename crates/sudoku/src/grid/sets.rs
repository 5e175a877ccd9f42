//! Sets of digits and of cells, each in one number.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A set of digits from 1 to 32. Bit `d - 1` stands for digit `d`, here and in every engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DigitSet(u32);

/// A set of the cells of a 9x9 grid. Bit `n` stands for cell `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellSet(u128);

macro_rules! bit_set {
    ($set:ident, $bits:ty, $member:ty) => {
        impl $set {
            /// The set with no members.
            pub const EMPTY: Self = Self(0);

            /// The set with these bits.
            #[inline]
            pub const fn from_bits(bits: $bits) -> Self {
                Self(bits)
            }

            /// A bit for each member.
            #[inline]
            pub const fn bits(self) -> $bits {
                self.0
            }

            /// The number of members.
            #[inline]
            pub const fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            /// Whether there are no members.
            #[inline]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Whether there is one member or none.
            #[inline]
            pub const fn is_at_most_one(self) -> bool {
                self.0 & self.0.wrapping_sub(1) == 0
            }

            /// Whether this is a member.
            #[inline]
            pub const fn contains(self, member: $member) -> bool {
                self.0 & Self::of(member).0 != 0
            }

            /// Whether every member is in `other` too.
            #[inline]
            pub const fn is_within(self, other: Self) -> bool {
                self.0 & !other.0 == 0
            }

            /// Whether some member is in `other` too.
            #[inline]
            pub const fn meets(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            /// The least member.
            #[inline]
            pub fn first(self) -> Option<$member> {
                self.iter().next()
            }

            /// The member, if there is exactly one.
            #[inline]
            pub fn only(self) -> Option<$member> {
                if self.is_at_most_one() { self.first() } else { None }
            }
        }

        impl FromIterator<$member> for $set {
            #[inline]
            fn from_iter<I: IntoIterator<Item = $member>>(members: I) -> Self {
                members.into_iter().fold(Self::EMPTY, |set, member| set | Self::of(member))
            }
        }

        bit_set!(@operator $set, BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
        bit_set!(@operator $set, BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
        bit_set!(@operator $set, Sub sub, SubAssign sub_assign, |a, b| a & !b);
    };
    (
        @operator $set:ident, $pure:ident $apply:ident, $assigning:ident $assign:ident,
        |$a:ident, $b:ident| $bits:expr
    ) => {
        impl $pure for $set {
            type Output = Self;

            #[inline]
            fn $apply(self, other: Self) -> Self {
                let (Self($a), Self($b)) = (self, other);
                Self($bits)
            }
        }

        impl $assigning for $set {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = $pure::$apply(*self, other);
            }
        }
    };
}

bit_set!(DigitSet, u32, u8);
bit_set!(CellSet, u128, usize);

impl DigitSet {
    /// The digits from 1 to `size`.
    #[inline]
    pub const fn up_to(size: usize) -> Self {
        Self((1 << size) - 1)
    }

    /// The set of one digit, or the empty set for a blank.
    #[inline]
    pub const fn of(digit: u8) -> Self {
        // A table, since the baseline x86-64 has no quick shift by a variable.
        const SETS: [u32; 256] = {
            let (mut sets, mut digit) = ([0; 256], 1);
            while digit <= 32 {
                sets[digit] = 1 << (digit - 1);
                digit += 1;
            }
            sets
        };
        Self(SETS[digit as usize])
    }

    /// The digits from `least` to `most`, either of which may lie beyond them all.
    #[inline]
    pub fn between(least: i32, most: i32) -> Self {
        Self::up_to(most.clamp(0, 31) as usize) - Self::up_to((least - 1).clamp(0, 31) as usize)
    }

    /// The least and the greatest digit; or 33 and 0, if there is none.
    #[inline]
    pub const fn extremes(self) -> (i32, i32) {
        (self.0.trailing_zeros() as i32 + 1, 32 - self.0.leading_zeros() as i32)
    }

    /// The digits up to the middle of its range. Halves move a sum's bounds where single digits would not.
    #[inline(always)]
    pub const fn lower_half(self) -> Self {
        let (least, most) = self.extremes();
        Self::up_to(((least + most) / 2) as usize)
    }

    /// The digits, smallest first.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = u8> + Clone {
        set_bits(self.0.into()).map(|bit| bit as u8 + 1)
    }
}

impl CellSet {
    /// Every cell.
    pub const ALL: Self = Self((1 << 81) - 1);

    /// The set of one cell.
    #[inline]
    pub const fn of(cell: usize) -> Self {
        Self(1 << cell)
    }

    /// The cells, in reading order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let cell = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(cell)
        })
    }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let position = bits.trailing_zeros() as usize;
        (bits != 0).then(|| {
            bits &= bits - 1;
            position
        })
    })
}
