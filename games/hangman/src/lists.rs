//! Finding the entries in a word list, as people keep one.

use arcade_game::Refusal;
use serde_json::Value;

/// So many lines tell how a file is laid out.
const SAMPLE: usize = 2000;
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
const HEADINGS: [&str; 6] = ["word", "words", "entry", "term", "lemma", "answer"];

/// Hands each entry to `take`. An entry may be a phrase, or hold other characters than letters.
pub fn each_entry(text: &str, mut take: impl FnMut(&str)) -> Result<(), Refusal> {
    let text = text.trim_start_matches('\u{feff}').trim();
    if text.starts_with(['[', '{'])
        && let Ok(json) = serde_json::from_str(text)
    {
        return each_in_json(&json, &mut take);
    }
    // A list from a program's source is not quite JSON.
    let text = text
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
        .unwrap_or(text);
    let sample: Vec<&str> = lines(text).take(SAMPLE).collect();
    if is_hunspell(&sample) {
        for line in lines(text).filter(|line| !is_number(line)) {
            take(hunspell_stem(line));
        }
    } else if let Some((header, column)) = word_column(&sample)? {
        for line in lines(text).skip(header) {
            if let Some(cell) = row(line).get(column).filter(|cell| !cell.is_empty()) {
                take(cell);
            }
        }
    } else {
        let has_heading = sample.len() > 1 && is_heading(sample[0]) && !is_heading(sample[1]);
        let has_runs = has_runs_of_words(&sample)?;
        for cell in lines(text)
            .skip(has_heading.into())
            .flat_map(cells)
            .filter(|cell| !cell.is_empty())
        {
            match has_runs {
                true => cell.split_whitespace().map(unquoted).for_each(&mut take),
                false => take(cell),
            }
        }
    }
    Ok(())
}

fn each_in_json(json: &Value, take: &mut dyn FnMut(&str)) -> Result<(), Refusal> {
    let field = |wanted: fn(&str, &Value) -> bool| {
        let mut found = json
            .as_object()?
            .iter()
            .filter(|(name, value)| wanted(name, value));
        found
            .next()
            .filter(|_| found.next().is_none())
            .map(|(_, value)| value)
    };
    match json {
        Value::String(entry) => take(entry.trim()),
        Value::Array(items) => return items.iter().try_for_each(|item| each_in_json(item, take)),
        Value::Object(counts) if counts.values().all(Value::is_number) => {
            counts.keys().for_each(|entry| take(entry))
        }
        Value::Object(_) => {
            let words = field(|name, _| is_heading(name))
                .or(field(|_, value| value.is_array()))
                .or(field(|_, value| value.is_string()));
            return each_in_json(
                words
                    .ok_or("The dictionary is JSON, and none of its fields is called \"words\".")?,
                take,
            );
        }
        _ => {}
    }
    Ok(())
}

/// Those that hold anything, without their comments and bullets.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['\n', '\r']).map(|line| {
        let is_comment = |&(at, _): &(usize, &str)| at == 0 || line[..at].ends_with([' ', '\t']);
        let comments = line
            .match_indices('#')
            .chain(line.match_indices("//"))
            .filter(is_comment);
        let line = line[..comments.map(|(at, _)| at).min().unwrap_or(line.len())].trim_matches(' ');
        ["- ", "* ", "• "]
            .iter()
            .find_map(|bullet| line.strip_prefix(bullet))
            .unwrap_or(line)
    });
    lines.filter(|line| !line.starts_with("sep=") && cells(line).any(|cell| !cell.is_empty()))
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let separates = move |c: char| {
        is_quoted ^= c == '"';
        !is_quoted && SEPARATORS.contains(&c)
    };
    line.split(separates).map(unquoted)
}

/// A table's row. Spaces part its cells where nothing else does and a number stands at one end.
fn row(line: &str) -> Vec<&str> {
    let number_first = line.split_once(' ').filter(|(first, _)| is_number(first));
    let number_last = line.rsplit_once(' ').filter(|(_, last)| is_number(last));
    match number_first
        .or(number_last)
        .filter(|_| !line.contains([';', '\t', '|']))
    {
        Some((first, rest)) if !first.contains(',') || is_number(first) => {
            [row(first.trim()), row(rest.trim())].concat()
        }
        _ => cells(line).collect(),
    }
}

fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    let inside = |[open, close]: [char; 2]| {
        cell.strip_prefix(open)?
            .strip_suffix(close)
            .filter(|inner| !inner.contains(close))
    };
    [['"'; 2], ['\''; 2], ['“', '”']]
        .into_iter()
        .find_map(inside)
        .map_or(cell, str::trim)
}

fn is_number(cell: &str) -> bool {
    let is_numeral = |c: char| c.is_ascii_digit() || ".,%-+eE): ".contains(c);
    cell.contains(|c: char| c.is_ascii_digit()) && cell.chars().all(is_numeral)
}

fn is_heading(line: &str) -> bool {
    let name = line.trim_end_matches([':', ',', ';', '\t']);
    HEADINGS
        .iter()
        .any(|heading| unquoted(name).eq_ignore_ascii_case(heading))
}

/// By its first line, which counts the entries, or by its flags.
fn is_hunspell(sample: &[&str]) -> bool {
    let flagged = sample
        .iter()
        .filter(|line| line.contains('/') && !line.contains([' ', ';']))
        .count();
    match sample {
        [count, next, ..] if count.trim().parse::<u32>().is_ok() => {
            flagged > 0 || !next.contains([' ', ',', ';'])
        }
        _ => 2 * flagged > sample.len(),
    }
}

/// After the stem come its flags, and then fields such as `po:noun`.
fn hunspell_stem(line: &str) -> &str {
    let stem = line.split(['/', '\t']).next().unwrap_or(line);
    let before_fields = stem
        .split_once(':')
        .and_then(|(start, _)| start.rsplit_once(' '));
    before_fields.map_or(stem, |(stem, _)| stem).trim()
}

/// For a table, how many lines stand above its rows, and which column has the words.
fn word_column(sample: &[&str]) -> Result<Option<(usize, usize)>, Refusal> {
    let rows: Vec<Vec<&str>> = sample.iter().map(|line| row(line)).collect();
    let is_counted = |row: &&Vec<&str>| row.len() > 1 && row.iter().any(|cell| is_number(cell));
    let width = rows.last().map_or(0, Vec::len);
    let is_header = |row: &Vec<&str>| {
        width > 1 && row.len() == width && row.iter().any(|cell| is_heading(cell))
    };
    // A title may stand above the header.
    if let Some(header) = rows[..rows.len().saturating_sub(1)]
        .iter()
        .take(3)
        .position(is_header)
        && !is_counted(&&rows[header])
    {
        return Ok(rows[header]
            .iter()
            .position(|cell| is_heading(cell))
            .map(|column| (header + 1, column)));
    }
    let header = rows
        .iter()
        .take(3)
        .take_while(|row| !is_counted(row))
        .count();
    let counted: Vec<&Vec<&str>> = rows[header..].iter().filter(is_counted).collect();
    if counted.len() < header.max(2) || 3 * counted.len() < 2 * (rows.len() - header) {
        return Ok(None);
    }
    let has_text = |&column: &usize| {
        let texts = counted.iter().filter(|row| {
            row.get(column)
                .is_some_and(|cell| !cell.is_empty() && !is_number(cell))
        });
        2 * texts.count() > counted.len()
    };
    match (0..counted[0].len()).filter(has_text).collect::<Vec<_>>()[..] {
        [column] => Ok(Some((header, column))),
        [_, _, ..] => Err(
            "The dictionary is a table with several columns of text. Head the right one \"word\"."
                .into(),
        ),
        _ => Ok(None),
    }
}

/// Whether spaces stand between words, and not inside a phrase.
fn has_runs_of_words(sample: &[&str]) -> Result<bool, Refusal> {
    let entries = sample
        .iter()
        .flat_map(|line| cells(line))
        .filter(|cell| !cell.is_empty());
    let lengths: Vec<usize> = entries
        .map(|cell| cell.split_whitespace().count())
        .collect();
    let (runs, words) = (
        lengths.iter().filter(|&&length| length > 1),
        lengths.iter().sum::<usize>(),
    );
    // The last line of a run may be short.
    let singles = lengths
        .iter()
        .rev()
        .skip(1)
        .filter(|&&length| length == 1)
        .count();
    if singles == 0 {
        Ok(true)
    } else if 3 * runs.clone().sum::<usize>() <= 2 * words || singles > 2 * runs.clone().count() {
        Ok(false)
    } else if 4 * singles < runs.count() || lengths.len() > sample.len() {
        Ok(true)
    } else {
        Err(
            "The dictionary has one word on some lines and several on many, which may be phrases. \
             Put each entry on a line of its own, or commas between them."
                .into(),
        )
    }
}
