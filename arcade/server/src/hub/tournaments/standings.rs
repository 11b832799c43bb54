//! The roster, the table and the bracket, as a screen and as an event.

use arcade_game::engine::Notice;
use arcade_game::screen::{Banner, Choice, Choices, Group, List, Screen, Text, Tone};
use arcade_game::text::counted;
use serde_json::json;

use super::Tournament;
use super::bracket::{Bracket, Pairing, Row};
use crate::hub::{Hub, VisitorId};
use crate::wire::Format;

impl Hub {
    pub(super) fn hall_screen(&self, id: VisitorId, tournament: &Tournament) -> Screen {
        let label = |entrant: usize| {
            let (player, visitor) = (
                &tournament.charter.entrants[entrant],
                tournament.entrants[entrant].visitor,
            );
            match visitor {
                Some(visitor) if visitor == id => Tone::Mine.on(format!("{} (you)", player.name)),
                _ if player.is_bot() || self.is_present(visitor) => Tone::Plain.on(&player.name),
                _ => Tone::Faint.on(format!("{} (away)", player.name)),
            }
        };
        let format = if tournament.format == Format::Knockout {
            "Knockout"
        } else {
            "Round-robin"
        };
        let Some(bracket) = &tournament.bracket else {
            let mut roster = List::new(["#", "ENTRANTS"]);
            for entrant in 0..tournament.entrants.len() {
                roster.push([Tone::Faint.on((entrant + 1).to_string()), label(entrant)]);
            }
            let opener = tournament
                .opener()
                .map_or("", |it| &tournament.charter.entrants[it].name);
            let start = Choices::new([Choice::new("!start")
                .label("Start the tournament")
                .primary()]);
            let screen = match tournament.may_start(id) {
                true => Screen::new("Start when everyone is here.").with(start),
                false => Screen::new(format!("Waiting for {opener} to start.")),
            };
            return screen
                .status(format!(
                    "{format}, {}",
                    counted(tournament.entrants.len(), "entrant")
                ))
                .with(roster);
        };
        let mut table = List::new(["#", "PLAYER", "POINTS", "W", "T", "L"]);
        for (place, entrant) in (1..).zip(bracket.ranking()) {
            let (Row { points, tally }, name) = (bracket.rows[entrant], label(entrant));
            let numbers = [points, tally.wins, tally.ties, tally.losses]
                .map(|it| name.tone.on(it.to_string()));
            table.push(
                [Tone::Faint.on(place.to_string()), name]
                    .into_iter()
                    .chain(numbers),
            );
        }
        let first_shown = bracket.round + 1 - bracket.rounds.len();
        let rounds = (first_shown..)
            .zip(&bracket.rounds)
            .map(|(number, round)| tournament.round_list(bracket, number, round));
        let lists = rounds.fold(Group::row().with(table), Group::with);
        let Some(champion) = bracket
            .champion()
            .map(|it| &tournament.charter.entrants[it].name)
        else {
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
}

impl Tournament {
    pub(super) fn standings(&self) -> Notice {
        let ranking = self
            .bracket
            .as_ref()
            .map_or_else(|| (0..self.entrants.len()).collect(), Bracket::ranking);
        let (mut rows, mut text) = (Vec::new(), Vec::new());
        for entrant in ranking {
            let Row { points, tally } = self
                .bracket
                .as_ref()
                .map(|it| it.rows[entrant])
                .unwrap_or_default();
            let name = &self.charter.entrants[entrant].name;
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
                name.clone()
            });
        }
        let champion = self
            .bracket
            .as_ref()
            .and_then(Bracket::champion)
            .map(|it| self.charter.entrants[it].name.as_str());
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
                tone.on(&self.charter.entrants[entrant].name)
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
}
