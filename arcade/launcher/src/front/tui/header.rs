//! The top row: the title, the players and the stakes.

use arcade_game::Seat;
use arcade_game::engine::Badge;
use unicode_width::UnicodeWidthStr;

use super::app::App;
use super::border::bar;
use super::canvas::{Canvas, clip};

pub fn header(app: &App, columns: usize) -> Canvas {
    let (scene, update) = (&app.frame.scene, &app.frame.update);
    let named = |badge: &Badge| match (&badge.bot, badge.rating) {
        (Some(bot), _) => format!("{} ({bot})", clip(&badge.name, 16)),
        _ if badge.has_left => format!("{} (left)", clip(&badge.name, 16)),
        _ if badge.away => format!("{} (away)", clip(&badge.name, 16)),
        (None, Some(rating)) => format!("{} ({rating})", clip(&badge.name, 16)),
        (None, None) => clip(&badge.name, 16),
    };
    let mut players: Vec<String> = scene
        .players
        .iter()
        .filter(|_| scene.rated)
        .map(named)
        .collect();
    if players.len() > 2 {
        // The screen has the whole table, so there is room here for the player and for who is missing.
        let is_named = |&seat: &Seat| {
            update.seat == Some(seat) || scene.players[seat].away || scene.players[seat].has_left
        };
        players = Seat::all(players.len())
            .filter(is_named)
            .map(|seat| named(&scene.players[seat]))
            .collect();
    } else if update.seat == Some(Seat::Second) {
        players.reverse();
    }
    let stakes = if scene.replay.is_some() {
        "replay"
    } else if !scene.rated {
        ""
    } else if update.practice {
        "practice"
    } else {
        "rated"
    };
    let players = players.join(if scene.players.len() > 2 {
        ", "
    } else {
        " vs "
    });
    let room = columns.saturating_sub(scene.title.width() + players.width() + stakes.len() + 9);
    let status =
        Some(app.screen().status.as_str()).filter(|it| it.width() <= room.min(columns / 2 - 10));
    let right = format!("{}  {stakes}", status.unwrap_or_default());
    bar(&scene.title, &players, right.trim(), columns, app.theme)
}
