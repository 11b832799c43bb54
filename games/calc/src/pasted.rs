//! The characters of documents and of other countries, as the plain ones that they stand for.

use arcade_game::Refusal;
use unicode_normalization::UnicodeNormalization;

/// The zeros of the scripts whose ten digits follow each other: Arabic, Persian, the Indian ones,
/// Thai, Lao, Tibetan, Burmese and Khmer.
const ZEROS: [u32; 16] = [
    0x660, 0x6f0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xe50, 0xed0,
    0xf20, 0x1040, 0x17e0,
];
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻";
const CURRENCIES: &str = "$€£¥₹₽₩₺";

pub fn plain(line: &str) -> Result<String, Refusal> {
    let mut currencies = line.chars().filter(|&c| CURRENCIES.contains(c));
    if currencies
        .next()
        .is_some_and(|first| currencies.any(|other| other != first))
    {
        return Err("That mixes currencies.".into());
    }
    let (mut plain, mut was_raised) = (String::new(), false);
    for c in line.chars() {
        let is_raised = RAISED.contains(c);
        if is_raised != std::mem::replace(&mut was_raised, is_raised) {
            plain += if is_raised { "^(" } else { ")" };
        }
        match c {
            '¼'..='¾' | '⅐'..='⅞' => push_fraction(&mut plain, c),
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' | '\u{61c}' => {}
            c if CURRENCIES.contains(c) => {}
            // A full-width or a raised character, or a letter in a formula's italics.
            '！'..='～' | '𝐀'..='𝟿' => plain.extend(c.nfkc().map(sign)),
            c if is_raised => plain.extend(c.nfkc().map(sign)),
            c => plain.push(sign(c)),
        }
    }
    Ok(if was_raised { plain + ")" } else { plain })
}

fn sign(c: char) -> char {
    match c {
        '−' | '‐'..='―' | '﹣' | '➖' => '-',
        '×' | '·' | '⋅' | '∙' | '•' | '∗' | '✕' | '✖' | '\u{2062}' => '*',
        '÷' | '∕' | '⁄' | ':' | '∶' | '➗' => '/',
        '➕' => '+',
        '[' | '{' => '(',
        ']' | '}' => ')',
        '’' | 'ʼ' | '٬' => '\'',
        '٫' => '.',
        '٪' => '%',
        c if c.is_whitespace() => ' ',
        c => {
            let digit = |zero: &u32| char::from_digit(u32::from(c).checked_sub(*zero)?, 10);
            ZEROS.iter().find_map(digit).unwrap_or(c)
        }
    }
}

/// `1½` and `1 ½` are one and a half, and not one times a half.
fn push_fraction(plain: &mut String, fraction: char) {
    let fraction: String = fraction.nfkc().map(sign).collect();
    let before = plain.trim_end();
    let start = before.trim_end_matches(|c: char| c.is_ascii_digit());
    // After the end of a longer number, the lack of an operator refuses it.
    *plain = match &before[start.len()..] {
        "" => format!("{plain}({fraction})"),
        _ if start.ends_with(['.', ',', '\'', '_']) => format!("{before} {fraction}"),
        whole => format!("{start}({whole}+{fraction})"),
    };
}
