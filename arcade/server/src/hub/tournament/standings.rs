//! The roster, the table and the bracket, as a screen and as an event.

use arcade_game::engine::Notice;
use arcade_game::engine::host::Presence;
use arcade_game::screen::{Banner, Choice, Choices, Group, List, Screen, Text, Tone};
use arcade_game::text::counted;
use serde_json::json;

use super::bracket::{Bracket, Pairing, Row};
use crate::hub::effect::Member;
use crate::hub::ids::VisitorId;
use crate::wire::Format;

/// A tournament, as far as it is shown.
pub struct Standings<'a> {
    pub format: Format,
    pub entrants: &'a [Member],
    /// The entrant who may start it.
    pub opener: Option<&'a Member>,
    /// `None` before the start.
    pub bracket: Option<&'a Bracket>,
}

impl Standings<'_> {
    pub fn screen(&self, viewer: VisitorId) -> Screen {
        let label = |entrant: usize| {
            let Member {
                player,
                visitor,
                presence,
                ..
            } = &self.entrants[entrant];
            match presence {
                _ if *visitor == Some(viewer) => Tone::Mine.on(format!("{} (you)", player.name)),
                Presence::Here => Tone::Plain.on(&player.name),
                _ => Tone::Faint.on(format!("{} (away)", player.name)),
            }
        };
        let format = if self.format == Format::Knockout {
            "Knockout"
        } else {
            "Round-robin"
        };
        let Some(bracket) = self.bracket else {
            let mut roster = List::new(["#", "ENTRANTS"]);
            for entrant in 0..self.entrants.len() {
                roster.push([Tone::Faint.on((entrant + 1).to_string()), label(entrant)]);
            }
            let opener = self.opener.map_or("", |opener| &opener.player.name);
            let may_start = self
                .opener
                .is_some_and(|opener| opener.visitor == Some(viewer));
            let start = Choices::new([Choice::new("!start")
                .label("Start the tournament")
                .primary()]);
            let screen = if may_start {
                Screen::new("Start when everyone is here.").with(start)
            } else {
                Screen::new(format!("Waiting for {opener} to start."))
            };
            return screen
                .status(format!(
                    "{format}, {}",
                    counted(self.entrants.len(), "entrant")
                ))
                .with(roster);
        };
        let mut table = List::new(["#", "PLAYER", "POINTS", "W", "T", "L"]);
        for (place, entrant) in (1..).zip(bracket.ranking()) {
            let (Row { points, tally }, name) = (bracket.rows[entrant], label(entrant));
            let numbers = [points, tally.wins, tally.ties, tally.losses]
                .map(|number| name.tone.on(number.to_string()));
            table.push(
                [Tone::Faint.on(place.to_string()), name]
                    .into_iter()
                    .chain(numbers),
            );
        }
        let first_shown = bracket.round + 1 - bracket.rounds.len();
        let rounds = (first_shown..)
            .zip(&bracket.rounds)
            .map(|(number, round)| self.round_list(bracket, number, round));
        let lists = rounds.fold(Group::row().with(table), Group::with);
        let Some(champion) = bracket.champion().map(|entrant| self.name(entrant)) else {
            let status = format!(
                "{format}, round {} of {}",
                bracket.round,
                bracket.round_count()
            );
            return Screen::new("The next matches start when these have ended.")
                .status(status)
                .with(lists);
        };
        let screen = Screen::new(format!("{champion} has won the tournament."))
            .status(format!("{format}, final"));
        screen
            .with(Banner::new(Tone::Good.on(champion)))
            .with(lists)
    }

    pub fn notice(&self) -> Notice {
        let ranking = self
            .bracket
            .map_or_else(|| (0..self.entrants.len()).collect(), Bracket::ranking);
        let (mut rows, mut text) = (Vec::new(), Vec::new());
        for entrant in ranking {
            let Row { points, tally } = self
                .bracket
                .map(|bracket| bracket.rows[entrant])
                .unwrap_or_default();
            let name = self.name(entrant);
            rows.push(json!({
                "name": name,
                "points": points,
                "wins": tally.wins,
                "ties": tally.ties,
                "losses": tally.losses,
            }));
            text.push(if self.bracket.is_some() {
                format!("{name} {points}")
            } else {
                name.to_owned()
            });
        }
        let champion = self
            .bracket
            .and_then(Bracket::champion)
            .map(|entrant| self.name(entrant));
        let heading = match (champion, &self.bracket) {
            (Some(champion), _) => format!("{champion} has won the tournament. Final standings"),
            (None, Some(_)) => "Standings".to_owned(),
            (None, None) => "Entrants".to_owned(),
        };
        let notice = Notice::new("standings", format!("{heading}: {}.", text.join(", ")));
        notice
            .with("final", champion.is_some())
            .with("champion", champion)
            .with("rows", rows)
    }

    fn round_list(&self, bracket: &Bracket, number: usize, round: &[Pairing]) -> List {
        let heading = match (self.format, bracket.round_count() - number) {
            (Format::Knockout, 0) => "FINAL".to_owned(),
            (Format::Knockout, 1) => "SEMI-FINALS".to_owned(),
            _ => format!("ROUND {number}"),
        };
        let mut list = List::new([heading, String::new(), String::new()]);
        for pairing in round {
            let name = |entrant: usize| -> Text {
                let tone = match pairing.winner {
                    Some(winner) if winner == entrant => Tone::Strong,
                    Some(_) => Tone::Faint,
                    None => Tone::Plain,
                };
                tone.on(self.name(entrant))
            };
            let (first, second) = match pairing.entrants {
                (first, Some(second)) if pairing.winner == Some(second) => (second, Some(first)),
                entrants => entrants,
            };
            let verb = match (second, pairing.winner) {
                (None, _) => Tone::Faint.on("has a bye"),
                _ if !pairing.is_settled => {
                    Tone::Good.on(if pairing.ties > 0 { "replays" } else { "plays" })
                }
                (_, None) => Tone::Faint.on("tied"),
                _ => Tone::Faint.on(if pairing.is_by_lot() {
                    "by lot over"
                } else {
                    "beat"
                }),
            };
            list.push([name(first), verb, second.map(name).unwrap_or_default()]);
        }
        list
    }

    fn name(&self, entrant: usize) -> &str {
        &self.entrants[entrant].player.name
    }
}
