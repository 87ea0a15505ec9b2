//! A number over the turns of a match, in bounded memory.

/// Past this many buckets, each two become one.
const MOST_BUCKETS: usize = 4096;

/// The least and the greatest value in some turns. Keeping both lets a brief peak show in a plot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub least: f32,
    pub most: f32,
}

impl Extent {
    pub fn union(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Series {
    /// Bucket `n` holds the turns whose number, shifted right by `halvings`, is `n`.
    buckets: Vec<Option<Extent>>,
    halvings: u32,
}

impl Series {
    /// A value that is not finite is left out.
    pub fn push(&mut self, turn: u32, value: f32) {
        if !value.is_finite() {
            return;
        }
        while (turn >> self.halvings) as usize >= MOST_BUCKETS {
            self.buckets = self.buckets.chunks(2).map(extent_of).collect();
            self.halvings += 1;
        }
        let index = (turn >> self.halvings) as usize;
        if index >= self.buckets.len() {
            self.buckets.resize(index + 1, None);
        }
        let new = Extent { least: value, most: value };
        self.buckets[index] = extent_of(&[self.buckets[index], Some(new)]);
    }

    /// Over the whole match so far.
    pub fn extent(&self) -> Option<Extent> {
        extent_of(&self.buckets)
    }

    /// How many turns each of [`points`](Self::points) stands for.
    pub fn turns_per_point(&self, wanted: u32) -> u32 {
        (wanted >> self.halvings).max(1) << self.halvings
    }

    /// The values in stretches of about `turns_per_point` turns, each with its first turn. A
    /// stretch with no value is left out.
    pub fn points(&self, turns_per_point: u32) -> impl Iterator<Item = (u32, Extent)> {
        let turns = self.turns_per_point(turns_per_point);
        let stretches = self.buckets.chunks((turns >> self.halvings) as usize).enumerate();
        stretches
            .filter_map(move |(index, buckets)| Some((index as u32 * turns, extent_of(buckets)?)))
    }
}

fn extent_of(buckets: &[Option<Extent>]) -> Option<Extent> {
    buckets.iter().flatten().copied().reduce(Extent::union)
}
