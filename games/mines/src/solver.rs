//! Finding safe squares from the numbers alone, and laying mines so that this always works.

use arcade_game::Rng;

use crate::field::Field;

/// Why a square is safe.
#[derive(Clone, Copy)]
pub enum Reason {
    /// The number on this square has all its mines.
    Satisfied(usize),
    /// The second number's mines are all needed for the first.
    Shared(usize, usize),
    /// Every mine has been found.
    Counted,
}

/// A number, as far as it is still open.
#[derive(Clone, Default)]
struct Clue {
    /// The squares around it that may or may not have a mine.
    unsure: Vec<usize>,
    /// How many of those have one.
    lacking: usize,
}

/// It works only from the numbers, since a flag may be wrong.
pub struct Solver {
    is_mine: Vec<bool>,
}

impl Solver {
    pub fn new(field: &Field) -> Self {
        Self {
            is_mine: vec![false; field.numbers.len()],
        }
    }

    /// Some squares that are certainly safe. It is empty where the player would have to guess.
    pub fn find_safe(&mut self, field: &Field) -> Vec<(usize, Reason)> {
        loop {
            let known = self.count_mines();
            let clues: Vec<Clue> = (0..field.numbers.len())
                .map(|index| self.clue(field, index))
                .collect();
            let mut safe = self.by_one_number(&clues);
            if safe.is_empty() && self.count_mines() == known {
                safe = self.by_two_numbers(field, &clues);
            }
            if safe.is_empty() && known == field.mines {
                let rest = (0..clues.len()).filter(|&index| self.is_unsure(field, index));
                return rest.map(|index| (index, Reason::Counted)).collect();
            } else if !safe.is_empty() || self.count_mines() == known {
                return safe;
            }
        }
    }

    fn by_one_number(&mut self, clues: &[Clue]) -> Vec<(usize, Reason)> {
        let mut safe = Vec::new();
        for (index, clue) in clues.iter().enumerate() {
            if clue.lacking == 0 {
                safe.extend(
                    clue.unsure
                        .iter()
                        .map(|&square| (square, Reason::Satisfied(index))),
                );
            } else if clue.lacking == clue.unsure.len() {
                clue.unsure
                    .iter()
                    .for_each(|&square| self.is_mine[square] = true);
            }
        }
        safe
    }

    /// Where one number lacks as many more mines than another as it has squares of its own, those are
    /// all mines, and the other's own squares are all safe.
    fn by_two_numbers(&mut self, field: &Field, clues: &[Clue]) -> Vec<(usize, Reason)> {
        let mut safe = Vec::new();
        for (index, clue) in clues
            .iter()
            .enumerate()
            .filter(|(_, clue)| !clue.unsure.is_empty())
        {
            for near in field
                .around(index, 2)
                .filter(|&near| !clues[near].unsure.is_empty())
            {
                let other = &clues[near];
                let own = clue
                    .unsure
                    .iter()
                    .filter(|square| !other.unsure.contains(square));
                if clue.lacking == other.lacking + own.clone().count() {
                    own.for_each(|&square| self.is_mine[square] = true);
                    let others = other
                        .unsure
                        .iter()
                        .filter(|square| !clue.unsure.contains(square));
                    safe.extend(others.map(|&square| (square, Reason::Shared(index, near))));
                }
            }
        }
        safe
    }

    fn clue(&self, field: &Field, index: usize) -> Clue {
        let Some(number @ 1..) = field.numbers[index] else {
            return Clue::default();
        };
        let found = field
            .around(index, 1)
            .filter(|&square| self.is_mine[square])
            .count();
        Clue {
            unsure: field
                .around(index, 1)
                .filter(|&square| self.is_unsure(field, square))
                .collect(),
            lacking: usize::from(number).saturating_sub(found),
        }
    }

    fn is_unsure(&self, field: &Field, index: usize) -> bool {
        field.numbers[index].is_none() && !self.is_mine[index]
    }

    fn count_mines(&self) -> usize {
        self.is_mine.iter().filter(|&&is_mine| is_mine).count()
    }
}

/// Mines for a blank field, which the solver clears from the `first` square on.
pub fn lay(blank: &Field, first: usize, rng: &mut Rng) -> Vec<usize> {
    let opening: Vec<usize> = blank.around(first, 1).chain([first]).collect();
    let mut squares: Vec<usize> = (0..blank.numbers.len())
        .filter(|square| !opening.contains(square))
        .collect();
    loop {
        rng.shuffle(&mut squares);
        let mut mines = squares[..blank.mines].to_vec();
        if needs_no_guess(blank, first, &mines) {
            mines.sort_unstable();
            return mines;
        }
    }
}

fn needs_no_guess(blank: &Field, first: usize, mines: &[usize]) -> bool {
    let (mut field, mut solver) = (blank.clone(), Solver::new(blank));
    let mut is_mine = vec![false; field.numbers.len()];
    mines.iter().for_each(|&mine| is_mine[mine] = true);
    let mut safe = vec![(first, Reason::Counted)];
    while !safe.is_empty() {
        safe.iter()
            .for_each(|&(square, _)| field.dig(square, &is_mine));
        safe = solver.find_safe(&field);
    }
    field.is_clear()
}
