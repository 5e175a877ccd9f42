//! Dancing links for a small problem whose options all hold four items, as a 9x9 Sudoku's do.
//!
//! The dance is that of `links.rs`, but every node has a fixed place: an item, and a *slot* in that
//! item's ring. A link is then one byte, and a whole ring can be copied from a table.
//!
//! ```text
//! slot     0   1   2   3   4   5          Slot 0 is the header.
//! up     [ 5   .   0   .   .   2 ]        This item has the options in slots 2 and 5.
//! down   [ 2   .   5   .   .   0 ]
//! ```
//!
//! The caller says which options to hide. An item counts as covered once it has none left.

const MOST_OPTIONS: usize = 9;
const SLOTS: usize = 16;

/// An item and a slot, in one number.
#[derive(Clone, Copy)]
pub struct Place(pub u16);

impl Place {
    /// `slot` is from 1 to 9, or 0 for the header.
    #[inline(always)]
    pub const fn new(item: usize, slot: usize) -> Self {
        Self((item * SLOTS + slot) as u16)
    }

    /// The item whose ring holds it.
    #[inline(always)]
    pub const fn item(self) -> usize {
        self.0 as usize / SLOTS
    }

    /// Its slot in that ring.
    #[inline(always)]
    pub const fn slot(self) -> usize {
        self.0 as usize % SLOTS
    }
}

/// The nodes of one option.
pub type Nodes = [Place; 4];

/// A node's neighbours, as slots.
#[derive(Clone, Copy)]
#[repr(align(2))]
struct Node {
    up: u8,
    down: u8,
}

type Ring = [Node; SLOTS];

/// The ring of each set of slots, where the lowest bit stands for slot 1.
static RINGS: [Ring; 1 << MOST_OPTIONS] = {
    let (mut rings, mut set) = ([[Node { up: 0, down: 0 }; SLOTS]; 1 << MOST_OPTIONS], 1_usize);
    while set < rings.len() {
        // That of the set without its last slot, and then that slot.
        let last = set.ilog2() as usize + 1;
        let mut ring = rings[set ^ 1 << (last - 1)];
        let before = ring[0].up;
        (ring[last].up, ring[before as usize].down, ring[0].up) = (before, last as u8, last as u8);
        rings[set] = ring;
        set += 1;
    }
    rings
};

/// The rings of `ITEMS` items.
pub struct CompactLinks<const ITEMS: usize> {
    rings: Box<[Ring]>,
    sizes: [u8; ITEMS],
    /// The hidden options, in order.
    trail: Vec<Nodes>,
}

impl<const ITEMS: usize> CompactLinks<ITEMS> {
    /// Takes the set of slots that each item has options in, where the lowest bit stands for slot 1.
    #[inline(always)]
    pub fn new(sets: &[u16; ITEMS]) -> Self {
        let rings = sets.iter().map(|&set| RINGS[usize::from(set) % RINGS.len()]).collect();
        let mut sizes = [0; ITEMS];
        for (size, set) in sizes.iter_mut().zip(sets) {
            *size = set.count_ones() as u8;
        }
        Self { rings, sizes, trail: Vec::with_capacity(320) }
    }

    /// Takes options out of their rings. Their nodes keep their own links.
    #[inline(always)]
    pub fn hide(&mut self, options: impl Iterator<Item = Nodes>) {
        let before = self.trail.len();
        self.trail.extend(options);
        let options = self.trail[before..].iter();
        dance(&mut self.rings, &mut self.sizes, options, |ring, size, _, Node { up, down }| {
            (ring[index(up)].down, ring[index(down)].up) = (down, up);
            *size -= 1;
        });
    }

    /// Puts options back, the last first, until `hidden` of them are left hidden.
    #[inline(always)]
    pub fn restore_to(&mut self, hidden: usize) {
        let options = self.trail[hidden..].iter().rev();
        dance(&mut self.rings, &mut self.sizes, options, |ring, size, slot, Node { up, down }| {
            (ring[index(up)].down, ring[index(down)].up) = (slot, slot);
            *size += 1;
        });
        self.trail.truncate(hidden);
    }

    /// The number of options hidden.
    #[inline(always)]
    pub fn hidden_count(&self) -> usize {
        self.trail.len()
    }

    /// The number of options that each item has left.
    #[inline(always)]
    pub fn sizes(&self) -> &[u8; ITEMS] {
        &self.sizes
    }

    /// The next place down a ring, unless that is the header.
    #[inline(always)]
    pub fn below(&self, place: Place) -> Option<Place> {
        let slot = self.rings[place.item()][place.slot()].down;
        (slot != 0).then_some(Place::new(place.item(), slot.into()))
    }
}

/// Takes a step with each node of some options, given its ring, its item's size, its slot and its
/// links. A read may have to wait until the CPU knows where earlier writes go. So an option's four
/// nodes, which are in different rings, and the next option are all read before any is changed.
#[inline(always)]
fn dance<'a, const ITEMS: usize>(
    rings: &mut [Ring],
    sizes: &mut [u8; ITEMS],
    mut options: impl Iterator<Item = &'a Nodes>,
    step: impl Fn(&mut Ring, &mut u8, u8, Node),
) {
    let (rings, mut next) = (&mut rings[..ITEMS], options.next().copied());
    while let Some([a, b, c, d]) = next {
        next = options.next().copied();
        let read = |place: Place| (place, rings.as_flattened()[usize::from(place.0)]);
        for (place, node) in [read(a), read(b), read(c), read(d)] {
            step(&mut rings[place.item()], &mut sizes[place.item()], place.slot() as u8, node);
        }
    }
}

/// No slot is as large as this wraps at, but it spares a check.
#[inline(always)]
fn index(slot: u8) -> usize {
    usize::from(slot) % SLOTS
}
