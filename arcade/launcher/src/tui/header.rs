//! The top row: the title, the players and the stakes.

use arcade_game::Seat;
use arcade_game::engine::Badge;
use unicode_width::UnicodeWidthStr;

use super::app::App;
use super::canvas::{Canvas, clip};
use super::theme::Theme;

impl App {
    pub fn header(&self, columns: usize) -> Canvas {
        let (scene, update) = (&self.frame.scene, &self.frame.update);
        let named = |badge: &Badge| match (&badge.bot, badge.rating) {
            (Some(bot), _) => format!("{} ({bot})", clip(&badge.name, 16)),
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
        if update.seat == Some(Seat::Second) {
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
        let players = players.join(" vs ");
        let room = columns.saturating_sub(scene.title.width() + players.width() + stakes.len() + 9);
        let status = Some(self.screen().status.as_str())
            .filter(|it| it.width() <= room.min(columns / 2 - 10));
        let right = format!("{}  {stakes}", status.unwrap_or_default());
        bar(&scene.title, &players, right.trim(), columns, self.theme)
    }
}

/// The header. The middle gives way where the three parts don't fit.
pub fn bar(title: &str, middle: &str, right: &str, columns: usize, theme: Theme) -> Canvas {
    let mut canvas = Canvas::of_lines([" ".repeat(columns)], theme.bar());
    let right = clip(
        right,
        columns.saturating_sub(title.width() + 4).min(columns / 2),
    );
    let x = canvas.put(1, 0, title, theme.bar().bold()) + 3;
    canvas.put(
        x,
        0,
        &clip(middle, columns.saturating_sub(x + right.width() + 3)),
        theme.bar(),
    );
    canvas.put(columns - right.width() - 1, 0, &right, theme.bar());
    canvas
}
