//! Large characters, three rows high.

const CHARACTERS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_-+.≈ ";
/// A glyph for each of [`CHARACTERS`], with `|` between its rows.
#[rustfmt::skip]
const GLYPHS: [&str; 42] = [
    "┏━┓|┃ ┃|┗━┛", "╺┓ | ┃ |╺┻╸", "╺━┓|┏━┛|┗━╸", "╺━┓| ━┫|╺━┛", "╻ ╻|┗━┫|  ╹", "┏━╸|┗━┓|╺━┛",
    "┏━╸|┣━┓|┗━┛", "╺━┓|  ┃|  ╹", "┏━┓|┣━┫|┗━┛", "┏━┓|┗━┫|╺━┛", "┏━┓|┣━┫|╹ ╹", "┏┓ |┣┻┓|┗━┛",
    "┏━╸|┃  |┗━╸", "╺┳┓| ┃┃|╺┻┛", "┏━╸|┣━ |┗━╸", "┏━╸|┣━ |╹  ", "┏━╸|┃╺┓|┗━┛", "╻ ╻|┣━┫|╹ ╹",
    "╺┳╸| ┃ |╺┻╸", "  ╻|  ┃|┗━┛", "╻┏╸|┣┻┓|╹ ╹", "╻  |┃  |┗━╸", "┏┳┓|┃┃┃|╹ ╹", "┏┓╻|┃┃┃|╹┗┛",
    "┏━┓|┃ ┃|┗━┛", "┏━┓|┣━┛|╹  ", "┏━┓|┃╻┃|┗╋┛", "┏━┓|┣┳┛|╹┗╸", "┏━┓|┗━┓|┗━┛", "╺┳╸| ┃ | ╹ ",
    "╻ ╻|┃ ┃|┗━┛", "╻ ╻|┃┏┛|┗┛ ", "╻ ╻|┃┃┃|┗┻┛", "╲ ╱| ╳ |╱ ╲", "╻ ╻|┗┳┛| ╹ ", "━━┓| ╱ |┗━━",
    "   |   |▁▁▁", "   |╺━╸|   ", " ╻ |╺╋╸| ╹ ", " | |▪", " |≈| ", "||",
];

/// `text` in large capitals. It is empty where the font lacks one of the characters.
pub fn sign(text: &str) -> Vec<String> {
    let mut rows = vec![String::new(); 3];
    for character in text.chars().map(|character| character.to_ascii_uppercase()) {
        let Some(index) = CHARACTERS.chars().position(|known| known == character) else {
            return Vec::new();
        };
        for (row, part) in rows.iter_mut().zip(GLYPHS[index].split('|')) {
            row.extend([part, " "]);
        }
    }
    rows.into_iter()
        .map(|row| row.strip_suffix(' ').unwrap_or(&row).to_owned())
        .collect()
}
