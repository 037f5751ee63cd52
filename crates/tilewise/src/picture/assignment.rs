//! Giving each cell a tile of its own at the least total cost, by the Hungarian method.

/// For each row of a square table of finite costs, its column.
pub(super) fn cheapest(costs: &[Vec<f32>]) -> Vec<usize> {
    let count = costs.len();
    let (mut row_prices, mut prices) = (vec![0.0; count], vec![0.0; count + 1]);
    // One more column holds the row that is being placed.
    let mut owners = vec![None; count + 1];
    for row in 0..count {
        owners[count] = Some(row);
        let (mut slacks, mut sources) = (vec![f32::INFINITY; count], vec![count; count]);
        let (mut is_reached, mut column) = (vec![false; count + 1], count);
        while let Some(owner) = owners[column] {
            is_reached[column] = true;
            let (from, mut step) = (column, f32::INFINITY);
            for next in (0..count).filter(|&next| !is_reached[next]) {
                let slack = costs[owner][next] - row_prices[owner] - prices[next];
                if slack < slacks[next] {
                    (slacks[next], sources[next]) = (slack, from);
                }
                if slacks[next] < step || column == from {
                    (step, column) = (slacks[next], next);
                }
            }
            for at in 0..=count {
                match owners[at].filter(|_| is_reached[at]) {
                    Some(owner) => {
                        row_prices[owner] += step;
                        prices[at] -= step;
                    }
                    None => slacks[at] -= step,
                }
            }
        }
        while column != count {
            owners[column] = owners[sources[column]];
            column = sources[column];
        }
    }
    let mut columns = vec![0; count];
    for (column, owner) in owners[..count].iter().flatten().enumerate() {
        columns[*owner] = column;
    }
    columns
}

/// What it would add to the cost if two rows exchanged their columns.
pub(super) fn exchange(costs: &[Vec<f32>], columns: &[usize], a: usize, b: usize) -> f32 {
    costs[a][columns[b]] + costs[b][columns[a]] - costs[a][columns[a]] - costs[b][columns[b]]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    fn by_brute_force(costs: &[Vec<f32>], taken: u32) -> f32 {
        let Some((row, rest)) = costs.split_first() else { return 0.0 };
        let free = (0..row.len()).filter(|column| taken >> column & 1 == 0);
        free.map(|at| row[at] + by_brute_force(rest, taken | 1 << at)).fold(f32::MAX, f32::min)
    }

    proptest! {
        #[test]
        fn no_other_assignment_is_cheaper(side in 1..7_usize, cells in any::<[[u8; 6]; 6]>()) {
            let row = |row: &[u8; 6]| Vec::from_iter(row[..side].iter().map(|&c| f32::from(c % 16)));
            let costs = Vec::from_iter(cells[..side].iter().map(row));
            let mut columns = super::cheapest(&costs);
            let total: f32 = costs.iter().zip(&columns).map(|(row, &at)| row[at]).sum();
            prop_assert_eq!(total, by_brute_force(&costs, 0));
            columns.sort_unstable();
            prop_assert_eq!(columns, Vec::from_iter(0..side));
        }
    }
}
