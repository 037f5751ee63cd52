//! The convolutional network that reads digits. `scripts/digits/train.py` makes its weights.

use std::sync::LazyLock;

use multiversion::multiversion;

/// Of the window that it sees, in pixels.
pub(super) const WIDTH: usize = 32;
pub(super) const HEIGHT: usize = 24;

/// By row, column and channel.
struct Features {
    rows: usize,
    columns: usize,
    values: Vec<f32>,
}

/// A convolution that passes over negative inputs, unless they are the window's.
struct Layer {
    kernel: [usize; 2],
    inputs: usize,
    /// A 3 by 3 kernel keeps the size, and others cover the whole input.
    padding: usize,
    is_pooled: bool,
    biases: Vec<f32>,
    /// By row, column, input and output.
    weights: Vec<f32>,
}

static NETWORK: LazyLock<[Layer; 6]> = LazyLock::new(|| {
    let (mut bytes, mut inputs) = (&include_bytes!("digits.weights")[..], 1);
    let shapes = [
        ([3, 3], 16, true),
        ([3, 3], 32, true),
        ([3, 3], 48, false),
        ([3, 3], 48, true),
        ([HEIGHT / 8, WIDTH / 8], 64, false),
        ([1, 1], 22, false),
    ];
    shapes.map(|(kernel, outputs, is_pooled)| {
        let (floats, weights);
        (floats, bytes) = bytes.split_at(8 * outputs);
        (weights, bytes) = bytes.split_at(kernel[0] * kernel[1] * inputs * outputs);
        let mut scales =
            Vec::from_iter(floats.as_chunks().0.iter().map(|&b| f32::from_le_bytes(b)));
        let biases = scales.split_off(outputs);
        let weights = weights.iter().zip(scales.iter().cycle());
        let weights = weights.map(|(&byte, scale)| f32::from(byte.cast_signed()) * scale).collect();
        let (inputs, padding) =
            (std::mem::replace(&mut inputs, outputs), usize::from(kernel == [3, 3]));
        Layer { kernel, inputs, padding, is_pooled, biases, weights }
    })
});

/// Ten scores for the tens, and then twelve for the units.
pub(super) fn scores(window: Vec<f32>) -> Vec<f32> {
    let apply = |input, layer: &Layer| {
        // With the count known, the sums stay in vector registers.
        match layer.biases.len() {
            16 => convolve::<16>(layer, &input),
            32 => convolve::<32>(layer, &input),
            48 => convolve::<48>(layer, &input),
            64 => convolve::<64>(layer, &input),
            _ => convolve::<22>(layer, &input),
        }
    };
    NETWORK.iter().fold(Features { rows: HEIGHT, columns: WIDTH, values: window }, apply).values
}

/// The inputs that count, each with its index, and where each place's begin.
fn live_inputs(layer: &Layer, input: &Features) -> (Vec<(u32, f32)>, Vec<usize>) {
    let floor = if layer.inputs == 1 { f32::MIN } else { 0.0 };
    let (mut live, mut starts) = (vec![(0, 0.0); input.values.len()], vec![0]);
    let (mut count, mut index) = (0, 0);
    for place in input.values.chunks(layer.inputs) {
        for &value in place {
            // A branch would be guessed wrong half of the time.
            live[count] = (index, value);
            (count, index) = (count + usize::from(value > floor), index + 1);
        }
        starts.push(count);
    }
    (live, starts)
}

#[multiversion(targets("x86_64+avx2"))]
fn convolve<const N: usize>(layer: &Layer, input: &Features) -> Features {
    let Layer { kernel: [height, width], inputs, padding, is_pooled, .. } = *layer;
    let (live, starts) = live_inputs(layer, input);
    let rows = input.rows + 2 * padding + 1 - height;
    let columns = input.columns + 2 * padding + 1 - width;
    let shift = usize::from(is_pooled);
    let mut values = vec![[f32::MIN; N]; (rows * columns) >> (2 * shift)];
    let (biases, taps) = (layer.biases.as_chunks::<N>().0[0], layer.weights.as_chunks::<N>().0);
    for row in 0..rows {
        for column in 0..columns {
            let mut sums = biases;
            let left = column.saturating_sub(padding);
            let right = (column + width - padding).min(input.columns);
            for y in row.saturating_sub(padding)..(row + height - padding).min(input.rows) {
                // Along a row of the kernel, inputs and taps lie in the same order.
                let line = y * input.columns;
                let first_tap = (y + padding - row) * width + padding;
                let to_tap = (first_tap * inputs).wrapping_sub((line + column) * inputs);
                for &(index, value) in &live[starts[line + left]..starts[line + right]] {
                    let tap = &taps[to_tap.wrapping_add(index as usize)];
                    for at in 0..N {
                        sums[at] += tap[at] * value;
                    }
                }
            }
            let most = &mut values[(row >> shift) * (columns >> shift) + (column >> shift)];
            for at in 0..N {
                most[at] = if sums[at] > most[at] { sums[at] } else { most[at] };
            }
        }
    }
    Features { rows: rows >> shift, columns: columns >> shift, values: values.into_flattened() }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// By the definition, one output at a time.
    fn plainly(input: Features, layer: &Layer) -> Features {
        let Layer { kernel: [height, width], inputs, padding, .. } = *layer;
        let (outputs, pool) = (layer.biases.len(), 1 + usize::from(layer.is_pooled));
        let sum = |row: usize, column: usize, output: usize| {
            let term = |tap: usize| {
                let y = (row + tap / inputs / width).checked_sub(padding)?;
                let x = (column + tap / inputs % width).checked_sub(padding)?;
                let is_inside = y < input.rows && x < input.columns;
                let value = is_inside
                    .then(|| input.values[(y * input.columns + x) * inputs + tap % inputs])?;
                Some(
                    layer.weights[tap * outputs + output]
                        * if inputs == 1 { value } else { value.max(0.0) },
                )
            };
            layer.biases[output] + (0..height * width * inputs).filter_map(term).sum::<f32>()
        };
        let rows = (input.rows + 2 * padding + 1 - height) / pool;
        let columns = (input.columns + 2 * padding + 1 - width) / pool;
        let value = |at: usize| {
            let (row, column) = (at / outputs / columns * pool, at / outputs % columns * pool);
            let sums =
                (0..pool * pool).map(|k| sum(row + k / pool, column + k % pool, at % outputs));
            sums.fold(f32::MIN, f32::max)
        };
        Features { rows, columns, values: (0..rows * columns * outputs).map(value).collect() }
    }

    #[test]
    fn the_scores_are_those_of_plain_convolutions() {
        let window = Vec::from_iter((0..WIDTH * HEIGHT).map(|at| 2.0 * ((at * at) as f32).sin()));
        let input = Features { rows: HEIGHT, columns: WIDTH, values: window.clone() };
        let (plain, fast) = (NETWORK.iter().fold(input, plainly).values, scores(window));
        assert_eq!(plain.len(), fast.len());
        assert!(plain.iter().zip(&fast).all(|(a, b)| (a - b).abs() < 1e-3), "{plain:?} {fast:?}");
    }
}
