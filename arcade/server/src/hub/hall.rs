//! What a tournament's entrants and spectators see between matches.

use std::time::{Duration, Instant};

use arcade_game::Refusal;
use arcade_game::engine::{Action, Command, Frame, Notice};
use arcade_game::screen::{Banner, Choice, Choices, Group, List, Screen, Text, Tone};
use arcade_game::text::counted;
use serde_json::json;

use super::bracket::{Bracket, Pairing, Row};
use super::room_frames::Reply;
use super::tournaments::Tournament;
use super::visitors::Place;
use super::{Hub, VisitorId};
use crate::wire::Format;

const RULES: &str = "Your matches start by themselves, and what you hold carries from one to the next. \
     Running out of time, or leaving, forfeits a match.\nThe standings go by the game's points, then by \
     wins, then by the matches between those who are level. A bye pays nothing. A tied knockout match is \
     replayed up to three times, and then drawn by lot.";

/// When the standings were last sent, and whether they need to be again.
pub struct Board {
    /// Whether the entrants or the results have changed.
    pub has_news: bool,
    /// Whether only the picture has.
    pub is_stale: bool,
    /// Changes to the roster that aren't on disk yet, and so mustn't be shown.
    pub unwritten: usize,
    next_update: Instant,
}

impl Board {
    pub fn new(now: Instant) -> Self {
        Self {
            has_news: false,
            is_stale: false,
            unwritten: 0,
            next_update: now,
        }
    }
}

impl Hub {
    pub(super) fn hall_line(
        &mut self,
        id: VisitorId,
        room: &str,
        command: Result<Command, Refusal>,
    ) {
        let reply = command.and_then(|command| {
            let notice = match command {
                Command::Exit => Notice::bye(),
                Command::Rating => Notice::rating(self.visitors.get(&id).map_or(0, |it| it.rating)),
                Command::Help => Notice::help(RULES, &[Action::Start]),
                Command::Show => Notice::show(
                    &self.hall_screen(id, self.tournaments.get(room).ok_or("It has closed.")?),
                ),
                Command::Start => self
                    .start_tournament(id, room)
                    .map(|()| Notice::new("start", "The tournament starts."))?,
                _ => return Err("You are not in a match now.".into()),
            };
            self.notify(id, notice);
            Ok(())
        });
        self.show_hall(id, room, Some(reply));
    }

    pub(super) fn hall_changed(&mut self, room: &str) {
        if let Some(tournament) = self.tournaments.get_mut(room) {
            tournament.board.is_stale = true;
        }
    }

    /// Everyone gets every row, so a large field is updated less often.
    pub(super) fn update_board(&mut self, room: &str) {
        let Some(tournament) = self.tournaments.get_mut(room) else {
            return;
        };
        let (audience, entrants) = (tournament.audience(), tournament.entrants.len());
        let Board {
            has_news,
            is_stale,
            unwritten,
            next_update,
        } = &mut tournament.board;
        if !(*has_news || *is_stale) || *unwritten > 0 || self.now < *next_update {
            return;
        }
        *next_update = self.now + Duration::from_micros(30 * (entrants * audience.len()) as u64);
        *is_stale = false;
        let standings = std::mem::take(has_news).then(|| tournament.standings());
        for id in audience {
            let is_in_hall = self
                .visitors
                .get(&id)
                .is_some_and(|it| matches!(it.place, Place::Hall(_)));
            if self.is_present(Some(id)) && (standings.is_some() || is_in_hall) {
                standings
                    .iter()
                    .for_each(|standings| self.notify(id, standings.clone()));
                self.refresh(id);
            }
        }
    }

    /// Catches up a visitor who has just come, or come back.
    pub(super) fn send_standings(&mut self, id: VisitorId, room: &str) {
        match self.tournaments.get_mut(room) {
            Some(tournament) if tournament.board.unwritten > 0 => tournament.board.has_news = true,
            Some(tournament) => {
                let standings = tournament.standings();
                self.notify(id, standings);
                self.refresh(id);
            }
            None => {}
        }
    }

    pub(super) fn show_hall(&mut self, id: VisitorId, room: &str, reply: Option<Reply>) {
        let (Some(tournament), Some(visitor)) =
            (self.tournaments.get(room), self.visitors.get(&id))
        else {
            return;
        };
        let mut frame = Frame::lobby(
            &tournament.offer.cabinet.info(),
            self.hall_screen(id, tournament),
        );
        frame.update.rating = visitor.rating;
        frame.update.practice = tournament.offer.order.practice;
        frame.update.over = tournament
            .bracket
            .as_ref()
            .is_some_and(Bracket::is_finished);
        frame.scene.link = tournament.bracket.is_none().then(|| visitor.link(room));
        frame
            .scene
            .actions
            .extend(tournament.may_start(id).then_some(Action::Start));
        frame.scene.bare = false;
        self.deliver(
            id,
            reply
                .into_iter()
                .fold(frame, |frame, reply| frame.answering(reply.err())),
        );
    }

    fn hall_screen(&self, id: VisitorId, tournament: &Tournament) -> Screen {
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
            (0..tournament.entrants.len())
                .for_each(|it| roster.push([Tone::Faint.on((it + 1).to_string()), label(it)]));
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
    fn may_start(&self, id: VisitorId) -> bool {
        self.bracket.is_none()
            && self
                .opener()
                .is_some_and(|it| self.entrants[it].visitor == Some(id))
    }

    fn standings(&self) -> Notice {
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
            rows.push(json!({"name": name, "points": points, "wins": tally.wins, "ties": tally.ties, "losses": tally.losses}));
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
