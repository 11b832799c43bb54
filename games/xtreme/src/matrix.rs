//! Zero-sum games of up to four moves a side.

const MOST: usize = 4;
const EPSILON: f64 = 1e-10;

/// How often to play each row.
pub type Mix = [f64; MOST];

/// The row player's payoffs.
#[derive(Default)]
pub struct Matrix {
    pub rows: usize,
    pub columns: usize,
    pub payoffs: [[f64; MOST]; MOST],
}

impl Matrix {
    /// The game's value, and the mix that secures it while scoring most on `bonus`.
    ///
    /// The best mix is a corner of the set of safe ones. At a corner, as many columns pay the same
    /// as there are rows in play, and games this small have few such pairings to try.
    pub fn solve(&self, bonus: &Mix) -> (f64, Mix) {
        let mut best = (f64::MIN, f64::MIN, Mix::default());
        let mut equals = 0.0;
        for rows in 1..1_u32 << self.rows {
            let pairings =
                (1..1_u32 << self.columns).filter(|it| it.count_ones() == rows.count_ones());
            for mix in pairings.filter_map(|columns| self.equalizer(rows, columns)) {
                let against =
                    |column: usize| (0..MOST).map(|it| mix[it] * self.payoffs[it][column]).sum();
                let value = (0..self.columns).map(against).fold(f64::MAX, f64::min);
                let score = dot(&mix, bonus);
                let is_as_safe = value > best.0 - EPSILON;
                if value > best.0 + EPSILON || is_as_safe && score > best.1 + EPSILON {
                    (best, equals) = ((value, score, mix), 1.0);
                } else if is_as_safe && score > best.1 - EPSILON {
                    // Mixes that are equally good are blended, which is harder to read.
                    equals += 1.0;
                    for (old, new) in best.2.iter_mut().zip(mix) {
                        *old += (new - *old) / equals;
                    }
                }
            }
        }
        (best.0, best.2)
    }

    /// The mix of `rows` against which all of `columns` pay the same. Both are sets of bits.
    fn equalizer(&self, rows: u32, columns: u32) -> Option<Mix> {
        let members = |set: u32| (0..MOST).filter(move |bit| set >> bit & 1 == 1);
        let (count, first) = (rows.count_ones() as usize, members(columns).next()?);
        // The shares add up to 1, and each further column pays what the first does.
        let mut system = [[0.0; MOST + 1]; MOST];
        system[0] = [1.0; MOST + 1];
        for (equation, column) in system.iter_mut().zip(members(columns)).skip(1) {
            for (factor, row) in equation.iter_mut().zip(members(rows)) {
                *factor = self.payoffs[row][column] - self.payoffs[row][first];
            }
        }
        for step in 0..count {
            let pivot = (step..count)
                .max_by(|&a, &b| system[a][step].abs().total_cmp(&system[b][step].abs()))?;
            system.swap(step, pivot);
            let divisor = Some(system[step][step]).filter(|divisor| divisor.abs() > EPSILON)?;
            let unit = system[step].map(|factor| factor / divisor);
            for equation in &mut system[..count] {
                let times = equation[step];
                for (factor, unit) in equation.iter_mut().zip(unit) {
                    *factor -= times * unit;
                }
            }
            system[step] = unit;
        }
        let mut mix = Mix::default();
        for (equation, row) in system.iter().zip(members(rows)) {
            let share = Some(equation[MOST]).filter(|&share| share > -EPSILON)?;
            mix[row] = if share < EPSILON { 0.0 } else { share };
        }
        Some(mix)
    }
}

pub fn dot(a: &Mix, b: &Mix) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
