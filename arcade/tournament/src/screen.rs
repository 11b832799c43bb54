//! A tournament's sheet for terminals, programs and spreadsheets.

use arcade_game::engine::{Action, Frame, Notice};
use arcade_game::screen::{Choice, Choices, Group, List, Picture, Screen, Tone};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::rules::Tournament;
use crate::sheet::{Meeting, Part, Phase, Progress, Row, Sheet};
use crate::standings::ending;

/// What fits 78 columns.
const RESULTS_SHOWN: usize = 12;
const BRACKET_ROUNDS: usize = 4;
const NAME_WIDTH: usize = 12;
const LABELS: [(&str, &str); 11] = [
    ("!start", "Start the tournament"),
    ("next", "Play"),
    ("!play", "Go to your match"),
    ("!enter", "Enter"),
    ("!resume", "Resume"),
    ("!pause", "Pause"),
    ("!watch", "Watch"),
    ("!correct", "Correct a result"),
    ("!remove", "Remove"),
    ("!withdraw", "Withdraw"),
    ("!cancel", "Cancel"),
];

/// The standings as one person sees them.
pub fn frame(tournament: &Tournament, sheet: &Sheet, you: &Part) -> Frame {
    let mut frame = Frame::lobby(&tournament.info(), screen(sheet, you));
    frame.update.practice = tournament.facts().order.practice;
    frame.update.over = tournament.has_ended();
    frame.scene.bare = false;
    if you.commands.iter().any(|command| command == "!start") {
        frame.scene.actions.push(Action::Start);
    }
    frame
}

fn screen(sheet: &Sheet, you: &Part) -> Screen {
    let choice = |&(line, label): &(&str, &str)| match line {
        "!watch" | "!correct" | "!remove" | "!cancel" => {
            Choice::new(format!("{line} ")).label(label).partial()
        }
        "!start" | "next" | "!play" | "!enter" => Choice::new(line).label(label).primary(),
        _ => Choice::new(line).label(label),
    };
    let offered = LABELS
        .iter()
        .filter(|(line, _)| you.commands.iter().any(|command| command == line));
    let (prompt, rest) = you
        .brief
        .split_first()
        .map_or(("", &[][..]), |(first, rest)| (first, rest));
    let heading = [std::slice::from_ref(&format!("{}.", sheet.title)), rest]
        .concat()
        .join(" ");
    let mut screen = Screen::new(prompt)
        .status(&sheet.status)
        .with(Tone::Strong.on(heading));
    if !you.commands.is_empty() {
        screen = screen.with(Choices::numbered(offered.map(choice)));
    }
    match sheet.meetings.last() {
        None => screen.with(table(sheet, you)),
        Some(_) if sheet.is_knockout && sheet.rounds - sheet.round < BRACKET_ROUNDS => screen
            .with(Picture::new("The bracket", bracket(sheet)))
            .with(table(sheet, you)),
        Some(round) => screen.with(
            Group::row()
                .with(table(sheet, you))
                .with(pairings(sheet.round, round)),
        ),
    }
}

/// The `standings` event.
pub fn notice(sheet: &Sheet) -> Notice {
    let data = |row: &Row| {
        json!({
            "place": row.place,
            "name": row.name,
            "points": row.points,
            "wins": row.wins,
            "ties": row.ties,
            "losses": row.losses,
            "score": row.score,
            "byes": row.byes,
            "tiebreak": row.tiebreak,
            "removed": row.removed,
        })
    };
    let words = |row: &Row| match sheet.round {
        0 => row.name.clone(),
        _ if row.removed => format!("{} (removed)", row.name),
        _ => format!("{} {}", row.name, measure(sheet, row)),
    };
    let is_final = matches!(sheet.phase, Phase::Finished | Phase::Cancelled);
    let heading = match sheet.round {
        _ if is_final => format!("{} Final standings", ending(sheet)),
        0 => "Entrants".to_owned(),
        _ => "Standings".to_owned(),
    };
    let list = sheet.rows.iter().map(words).collect::<Vec<_>>().join(", ");
    Notice::new("standings", format!("{heading}: {list}."))
        .with("final", is_final)
        .with("champion", sheet.champion.clone())
        .with("rows", sheet.rows.iter().map(data).collect::<Vec<_>>())
}

/// The standings for a spreadsheet.
pub fn csv(sheet: &Sheet) -> csv::Result<Vec<u8>> {
    // Without a byte order mark, Excel takes UTF-8 for its own code page.
    let mut bytes = "\u{feff}".as_bytes().to_vec();
    let mut table = csv::Writer::from_writer(&mut bytes);
    table.write_record([
        "place", "name", "points", "wins", "ties", "losses", "score", "byes", "tiebreak", "removed",
    ])?;
    for row in &sheet.rows {
        // An apostrophe keeps a spreadsheet from working a name out. In some countries it splits
        // cells at semicolons.
        let name = row.name.split(';').map(|part| {
            let is_formula = part
                .trim_start_matches([' ', '"'])
                .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
            format!("{}{part}", if is_formula { "'" } else { "" })
        });
        let name = name.collect::<Vec<_>>().join(";");
        let results = (row.place, name, row.points, row.wins, row.ties, row.losses);
        let removed = if row.removed { "yes" } else { "" };
        table.serialize((
            results,
            row.score.to_string(),
            row.byes,
            &row.tiebreak,
            removed,
        ))?;
    }
    table.flush()?;
    drop(table);
    Ok(bytes)
}

fn measure(sheet: &Sheet, row: &Row) -> String {
    if sheet.by_points {
        row.points.to_string()
    } else {
        row.score.to_string()
    }
}

fn table(sheet: &Sheet, you: &Part) -> List {
    let headings = [
        "#",
        "PLAYER",
        if sheet.by_points { "POINTS" } else { "SCORE" },
        "ROUNDS",
        "TIE-BREAK",
    ];
    // While it runs, the pairings need the room beside the table.
    let shows_tiebreaks =
        sheet.phase == Phase::Finished && sheet.rows.iter().any(|row| row.tiebreak.is_some());
    let columns = match sheet.round {
        0 => 2,
        _ => 4 + usize::from(shows_tiebreaks),
    };
    let mut table = List::new(headings.into_iter().take(columns));
    for (number, row) in (1..).zip(&sheet.rows) {
        let (tone, remark) = match &row.bot {
            _ if row.removed => (Tone::Faint, "removed"),
            _ if you.name.as_ref() == Some(&row.name) => (Tone::Mine, "you"),
            _ if row.out => (Tone::Faint, "out"),
            _ if row.away => (Tone::Faint, "away"),
            bot => (Tone::Plain, bot.as_deref().unwrap_or("")),
        };
        let name = if remark.is_empty() {
            row.name.clone()
        } else {
            format!("{} ({remark})", row.name)
        };
        let place = if sheet.round == 0 { number } else { row.place };
        let results = &row.results[row.results.len().saturating_sub(RESULTS_SHOWN)..];
        let cells = [
            place.to_string(),
            name,
            measure(sheet, row),
            results.to_owned(),
            row.tiebreak.clone().unwrap_or_default(),
        ];
        table.push(cells.into_iter().take(columns).map(|cell| tone.on(cell)));
    }
    table
}

fn pairings(number: usize, round: &[Meeting]) -> List {
    let mut list = List::new([format!("ROUND {number}"), String::new(), String::new()]);
    for Meeting {
        players,
        winner,
        progress,
    } in round.iter().filter(|meeting| !meeting.players.is_empty())
    {
        let mut players = players.clone();
        players.sort_by_key(|name| Some(name) != winner.as_ref());
        let verb = match progress {
            _ if players.len() == 1 => Tone::Faint.on("has a bye"),
            Progress::Playing => Tone::Good.on("plays"),
            Progress::Won => Tone::Faint.on("beat"),
            Progress::Drawn => Tone::Faint.on("by lot over"),
            Progress::Tied => Tone::Faint.on("tied"),
            Progress::Void => Tone::Faint.on("void with"),
        };
        let name = |place: usize| Tone::Plain.on(players.get(place).cloned().unwrap_or_default());
        list.push([name(0), verb, name(1)]);
    }
    list
}

/// The last rounds of a knockout as a tree, with each winner between the two who played.
fn bracket(sheet: &Sheet) -> String {
    let first = sheet.rounds.saturating_sub(BRACKET_ROUNDS);
    let played = sheet.meetings.get(first..).unwrap_or_default();
    let depth = sheet.rounds - first;
    let name_at = |column: usize, slot: usize| match column {
        0 => played.first()?.get(slot / 2)?.players.get(slot % 2),
        _ => match played.get(column) {
            Some(next) => {
                let winner = played[column - 1].get(slot)?.winner.as_ref()?;
                next.get(slot / 2)?
                    .players
                    .iter()
                    .find(|&name| name == winner)
            }
            None => {
                let winner = played.get(column - 1)?.get(slot)?.winner.as_ref();
                winner.filter(|&name| !sheet.rows.iter().any(|row| row.out && row.name == *name))
            }
        },
    };
    let mut lines = vec![String::new(); (2 << depth) - 1];
    for (row, line) in (1_usize..).zip(&mut lines) {
        for column in 0..=depth {
            // Names of a column stand `2 * apart` rows from each other, and are joined in twos.
            let (apart, offset) = (1 << column, row % (4 << column));
            let name = (row % (2 * apart) == apart)
                .then(|| name_at(column, row / (2 * apart)).map_or("", String::as_str));
            let joint = match offset {
                _ if column == depth => ' ',
                _ if offset == apart => '┐',
                _ if offset == 3 * apart => '┘',
                _ if offset == 2 * apart => '├',
                _ if (apart..3 * apart).contains(&offset) => '│',
                _ => ' ',
            };
            let mut cell = name.unwrap_or_default().to_owned();
            while cell.width() > NAME_WIDTH {
                cell.pop();
            }
            let filling = if name.is_some() && (column < depth || cell.is_empty()) {
                "─"
            } else {
                " "
            };
            *line += &format!(
                "{cell}{}{joint}",
                filling.repeat(NAME_WIDTH + 1 - cell.width())
            );
        }
    }
    lines
        .iter()
        .map(|line| line.trim_end())
        .collect::<Vec<_>>()
        .join("\n")
}
