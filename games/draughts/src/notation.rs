//! Squares by their letters, as in `c6-d5`, or by their official numbers, as in `11-15`.

use arcade_game::{Refusal, Square};

/// The dark squares count from 1 at Black's end, from right to left.
pub fn number_of(at: Square) -> usize {
    32 - (4 * at.y + at.x / 2)
}

pub fn read(line: &str) -> Result<Vec<Square>, Refusal> {
    let line = line
        .replace("to", " ")
        .replace(['-', '–', 'x', '×', ':', ','], " ");
    if line.contains(char::is_alphabetic) {
        let letters = line.replace(' ', "");
        return letters
            .split_inclusive(char::is_numeric)
            .map(str::parse)
            .collect();
    }
    line.split_whitespace().map(numbered).collect()
}

pub fn write(squares: &[Square], with_numbers: bool) -> String {
    let name = |&at: &Square| {
        if with_numbers {
            number_of(at).to_string()
        } else {
            at.to_string()
        }
    };
    let is_jump = squares[0].y.abs_diff(squares[1].y) > 1;
    let names: Vec<String> = squares.iter().map(name).collect();
    names.join(if with_numbers && is_jump { "x" } else { "-" })
}

fn numbered(word: &str) -> Result<Square, Refusal> {
    match word.parse::<usize>() {
        Ok(number @ 1..=32) => {
            let (row, place) = ((32 - number) / 4, (32 - number) % 4);
            Ok(Square::new(2 * place + 1 - row % 2, row))
        }
        _ => Err(Refusal::invalid(
            "type a move as c6 d5, or by the numbers 1 to 32 as 11-15.",
        )),
    }
}
