//! The variances of ratings, from a matrix of information in which most entrants have not met.
//!
//! Entrants are eliminated one by one, those with the fewest links first, and only the links that
//! exist cost anything. A bracket's matrix then stays sparse, and so does much of a Swiss's.

/// What the results say of one entrant.
pub(crate) struct Information {
    /// How firmly it is held to the middle.
    pub prior: f64,
    /// How firmly it is held to each opponent.
    pub links: Vec<(usize, f64)>,
}

/// The variance of each rating less the mean of all. It counts the doubt about the opponents'
/// ratings too, which in a bracket is most of it.
///
/// With the information factored as Uᵀ D U, the variance of the sum cᵀθ is Σ (cᵀU⁻¹)ⱼ² / Dⱼ.
pub(crate) fn about_the_mean(information: &[Information]) -> Vec<f64> {
    let (size, order) = (information.len(), elimination_order(information));
    let mut rows = upper_triangle(information, &order);
    let pivots = factor(&mut rows);
    invert(&mut rows);

    let mut mean = vec![0.0; size];
    for (place, row) in rows.iter().enumerate() {
        add_multiple(&mut mean[place..], 1.0 / size as f64, row);
    }
    let weights: Vec<f64> = pivots.iter().map(|pivot| 1.0 / pivot).collect();
    let mut variances = vec![0.0; size];
    // What the columns to the left of a row, where it is zero, add to its sum.
    let mut from_the_left = 0.0;
    for (place, row) in rows.iter().enumerate() {
        let terms = row.iter().zip(&mean[place..]).zip(&weights[place..]);
        let sum: f64 =
            terms.map(|((own, mean), weight)| (own - mean) * (own - mean) * weight).sum();
        variances[order[place]] = from_the_left + sum;
        from_the_left += mean[place] * mean[place] * weights[place];
    }
    variances
}

/// Eliminating an entrant links all its neighbours, so the one with the fewest goes next.
fn elimination_order(information: &[Information]) -> Vec<usize> {
    let size = information.len();
    let bit = |entrant: usize| (entrant / 64, 1_u64 << (entrant % 64));
    // Each set holds the entrant itself too.
    let mut neighbours = vec![vec![0_u64; size.div_ceil(64)]; size];
    for (entrant, own) in information.iter().enumerate() {
        for (word, mask) in own.links.iter().map(|link| link.0).chain([entrant]).map(bit) {
            neighbours[entrant][word] |= mask;
        }
    }
    let mut counts: Vec<usize> = information.iter().map(|own| own.links.len() + 1).collect();
    let mut left: Vec<usize> = (0..size).collect();
    let mut order = Vec::new();
    while let Some(at) = (0..left.len()).min_by_key(|&at| counts[left[at]]) {
        if counts[left[at]] == left.len() {
            break;
        }
        let gone = left.remove(at);
        order.push(gone);
        let linked = std::mem::take(&mut neighbours[gone]);
        for &other in left.iter().filter(|&&other| linked[bit(other).0] & bit(other).1 != 0) {
            let theirs = &mut neighbours[other];
            for (word, more) in theirs.iter_mut().zip(&linked) {
                *word |= more;
            }
            theirs[bit(gone).0] &= !bit(gone).1;
            counts[other] = theirs.iter().map(|word| word.count_ones() as usize).sum();
        }
    }
    order.extend(left);
    order
}

/// Each row from the diagonal on.
fn upper_triangle(information: &[Information], order: &[usize]) -> Vec<Vec<f64>> {
    let mut places = vec![0; order.len()];
    for (place, &entrant) in order.iter().enumerate() {
        places[entrant] = place;
    }
    let row_of = |(place, &entrant): (usize, &usize)| {
        let mut row = vec![0.0; order.len() - place];
        row[0] = information[entrant].prior;
        for &(other, weight) in &information[entrant].links {
            row[0] += weight;
            if places[other] > place {
                row[places[other] - place] = -weight;
            }
        }
        row
    };
    order.iter().enumerate().map(row_of).collect()
}

/// Turns the rows into those of U, and gives D.
fn factor(rows: &mut [Vec<f64>]) -> Vec<f64> {
    let mut pivots: Vec<f64> = Vec::new();
    for place in 0..rows.len() {
        let (above, rest) = rows.split_at_mut(place);
        let tails = above.iter().enumerate().map(|(at, row)| (pivots[at], &row[place - at..]));
        let linked = tails.filter(|(_, tail)| tail[0] != 0.0);
        let terms: Vec<_> = linked.map(|(pivot, tail)| (-pivot * tail[0], tail)).collect();
        let row = &mut rest[0];
        add_multiples(row, &terms);
        let pivot = row[0];
        for value in row {
            *value /= pivot;
        }
        pivots.push(pivot);
    }
    pivots
}

/// Turns the rows of U into those of its inverse.
fn invert(rows: &mut [Vec<f64>]) {
    for place in (0..rows.len()).rev() {
        let (upper, below) = rows.split_at_mut(place + 1);
        let row = &mut upper[place][1..];
        let linked = row.iter().zip(&*below).filter(|(factor, _)| **factor != 0.0);
        let terms: Vec<_> = linked.map(|(factor, lower)| (-factor, &lower[..])).collect();
        row.fill(0.0);
        add_multiples(row, &terms);
    }
}

/// Adds a multiple of each source to the end of `target`. The longest sources come first. Taking
/// four at a time is twice as fast, since the target is loaded and stored less often.
fn add_multiples(target: &mut [f64], terms: &[(f64, &[f64])]) {
    let (fours, rest) = terms.as_chunks::<4>();
    let end = target.len();
    for four in fours {
        let shared = four[3].1.len();
        let [a, b, c, d] = four.map(|(factor, source)| {
            let (head, tail) = source.split_at(source.len() - shared);
            add_multiple(&mut target[end - source.len()..], factor, head);
            (factor, tail)
        });
        let target = &mut target[end - shared..];
        for (at, value) in target.iter_mut().enumerate() {
            *value += (a.0 * a.1[at] + b.0 * b.1[at]) + (c.0 * c.1[at] + d.0 * d.1[at]);
        }
    }
    for &(factor, source) in rest {
        add_multiple(&mut target[end - source.len()..], factor, source);
    }
}

fn add_multiple(target: &mut [f64], factor: f64, source: &[f64]) {
    for (value, source) in target.iter_mut().zip(source) {
        *value += factor * source;
    }
}

#[cfg(test)]
mod tests {
    use agon_games::Seed;

    use super::*;

    /// Solves for each entrant apart, by relaxation.
    fn slowly(information: &[Information], entrant: usize) -> f64 {
        let size = information.len();
        let weight = |other: usize| f64::from(other == entrant) - 1.0 / size as f64;
        let mut solved = vec![0.0; size];
        for at in (0..size).cycle().take(400 * size) {
            let Information { prior, links } = &information[at];
            let pull: f64 = links.iter().map(|&(other, firmness)| firmness * solved[other]).sum();
            solved[at] =
                (weight(at) + pull) / (prior + links.iter().map(|link| link.1).sum::<f64>());
        }
        (0..size).map(|at| weight(at) * solved[at]).sum()
    }

    #[test]
    fn sparse_and_dense_fields_get_the_exact_variances() {
        let mut random = Seed(1).for_rules();
        for (size, density) in [(1, 0.0), (2, 1.0), (12, 1.0), (30, 0.2), (70, 0.04)] {
            let mut information: Vec<_> =
                (0..size).map(|_| Information { prior: 0.5, links: Vec::new() }).collect();
            for (one, other) in (0..size).flat_map(|one| (0..one).map(move |other| (one, other))) {
                if random.chance(density) {
                    let firmness = random.between(0.1, 1.0);
                    information[one].links.push((other, firmness));
                    information[other].links.push((one, firmness));
                }
            }
            for (entrant, variance) in about_the_mean(&information).into_iter().enumerate() {
                assert!((variance - slowly(&information, entrant)).abs() < 1e-9, "of {size}");
            }
        }
    }
}
