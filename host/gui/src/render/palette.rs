//! Chooses a GIF frame's colours by median cut.
//!
//! A scene has few colours, most of them flat, and this keeps those exact. It is also many times
//! faster than the neural quantiser that comes with the `gif` crate.

/// Colours that agree in the top six bits of each channel share a bin.
const BINS: usize = 1 << 18;

#[derive(Clone, Copy)]
struct Bin {
    key: usize,
    count: u64,
    sums: [u64; 3],
    /// The first colour that fell in it.
    color: [u8; 3],
}

pub struct PaletteMaker {
    /// For each key, one more than its place in `bins`, or 0.
    places: Vec<u32>,
    bins: Vec<Bin>,
}

/// The colours of a frame.
pub struct Palette {
    pub rgb: Vec<u8>,
    /// For each number that [`PaletteMaker::count`] gave, the index of its colour.
    pub index_of: Vec<u8>,
}

impl PaletteMaker {
    pub fn new() -> Self {
        Self { places: vec![0; BINS], bins: Vec::new() }
    }

    /// Counts a pixel, and returns a number above 0 that stands for its colour.
    pub fn count(&mut self, color: [u8; 3]) -> u32 {
        let [red, green, blue] = [color[0] as usize, color[1] as usize, color[2] as usize];
        let key = ((red >> 2) << 12) | ((green >> 2) << 6) | (blue >> 2);
        let place = &mut self.places[key];
        if *place == 0 {
            self.bins.push(Bin { key, count: 0, sums: [0; 3], color });
            *place = self.bins.len() as u32;
        }
        let bin = &mut self.bins[*place as usize - 1];
        bin.count += 1;
        bin.sums[0] += red as u64;
        bin.sums[1] += green as u64;
        bin.sums[2] += blue as u64;
        *place
    }

    /// At most 255 colours for what has been counted, from index 1. Index 0 is for the number 0.
    /// Counting then starts afresh.
    pub fn finish(&mut self) -> Palette {
        let mut bins = std::mem::take(&mut self.bins);
        let mut palette = Palette { rgb: vec![0; 3], index_of: vec![0; bins.len() + 1] };
        for (index, group) in (1..=u8::MAX).zip(divide(&mut bins, u8::MAX.into())) {
            let count = group.iter().map(|bin| bin.count).sum::<u64>().max(1);
            for channel in 0..3 {
                let sum: u64 = group.iter().map(|bin| bin.sums[channel]).sum();
                palette.rgb.push(((sum + count / 2) / count) as u8);
            }
            for bin in group.iter() {
                palette.index_of[std::mem::take(&mut self.places[bin.key]) as usize] = index;
            }
        }
        palette
    }
}

/// Bins that would share a colour.
struct Group<'a> {
    bins: &'a mut [Bin],
    /// The channel in which they differ most, their mean in it, and their squared error.
    channel: usize,
    mean: f64,
    error: f64,
}

impl<'a> Group<'a> {
    fn of(bins: &'a mut [Bin]) -> Self {
        let (mut weight, mut sums, mut squares) = (0.0, [0.0; 3], [0.0; 3]);
        for bin in bins.iter() {
            // With the root, a wide background does not take every colour from a small figure.
            let share = (bin.count as f64).sqrt();
            weight += share;
            for (channel, value) in bin.color.into_iter().enumerate() {
                sums[channel] += share * f64::from(value);
                squares[channel] += share * f64::from(value) * f64::from(value);
            }
        }
        let error_in = |channel: usize| squares[channel] - sums[channel] * sums[channel] / weight;
        let channel = (0..3).max_by(|&a, &b| error_in(a).total_cmp(&error_in(b))).unwrap_or(0);
        let error = if bins.len() > 1 { error_in(channel) } else { 0.0 };
        Self { bins, channel, mean: sums[channel] / weight, error }
    }
}

/// Halves the group with the most error until there are `most`, or each is one bin.
fn divide(bins: &mut [Bin], most: usize) -> Vec<&mut [Bin]> {
    if bins.len() <= most {
        return bins.chunks_mut(1).collect();
    }
    let mut groups = vec![Group::of(bins)];
    while groups.len() < most {
        let worst = (0..groups.len()).max_by(|&a, &b| groups[a].error.total_cmp(&groups[b].error));
        let Group { bins, channel, mean, .. } = groups.swap_remove(worst.unwrap_or(0));
        let mut lower = 0;
        for at in 0..bins.len() {
            if f64::from(bins[at].color[channel]) < mean {
                bins.swap(lower, at);
                lower += 1;
            }
        }
        let (low, high) = bins.split_at_mut(lower);
        groups.extend([Group::of(low), Group::of(high)]);
    }
    groups.into_iter().map(|group| group.bins).collect()
}
