//! The discs, as one bit for each square.

pub const SIZE: usize = 8;

const NOT_COLUMN_A: u64 = 0xfefe_fefe_fefe_fefe;
const NOT_COLUMN_H: u64 = 0x7f7f_7f7f_7f7f_7f7f;

/// How far each direction shifts a bit, and the squares that can be reached without wrapping round.
const DIRECTIONS: [(i32, u64); 8] = [
    (1, NOT_COLUMN_A),
    (9, NOT_COLUMN_A),
    (-7, NOT_COLUMN_A),
    (-1, NOT_COLUMN_H),
    (-9, NOT_COLUMN_H),
    (7, NOT_COLUMN_H),
    (8, u64::MAX),
    (-8, u64::MAX),
];

/// Black's, and then white's.
#[derive(Clone, Copy)]
pub struct Board([u64; 2]);

fn step(squares: u64, (shift, reachable): (i32, u64)) -> u64 {
    reachable & if shift > 0 { squares << shift } else { squares >> -shift }
}

pub fn squares_in(squares: u64) -> impl Iterator<Item = usize> {
    (0..SIZE * SIZE).filter(move |square| squares >> square & 1 == 1)
}

impl Board {
    /// Black has e4 and d5, and white d4 and e5.
    pub const OPENING: Self = Self([1 << 28 | 1 << 35, 1 << 27 | 1 << 36]);

    pub fn owner(self, square: usize) -> Option<usize> {
        self.0.iter().position(|discs| discs >> square & 1 == 1)
    }

    pub fn count(self, seat: usize) -> u32 {
        self.0[seat].count_ones()
    }

    /// The other seat's discs that lie in an unbroken line from these squares.
    fn rivals_from(self, seat: usize, squares: u64, direction: (i32, u64)) -> u64 {
        let (mut line, mut front) = (0, squares);
        while front != 0 {
            front = step(front, direction) & self.0[1 - seat];
            line |= front;
        }
        line
    }

    /// The squares on which a seat's disc would trap some.
    pub fn playable(self, seat: usize) -> u64 {
        let beyond = |direction| step(self.rivals_from(seat, self.0[seat], direction), direction);
        DIRECTIONS.into_iter().map(beyond).fold(0, |all, more| all | more)
            & !(self.0[0] | self.0[1])
    }

    pub fn place(&mut self, seat: usize, square: usize) {
        let mut trapped = 0;
        for direction in DIRECTIONS {
            let line = self.rivals_from(seat, 1 << square, direction);
            if step(line, direction) & self.0[seat] != 0 {
                trapped |= line;
            }
        }
        self.0[seat] |= trapped | 1 << square;
        self.0[1 - seat] &= !trapped;
    }
}
