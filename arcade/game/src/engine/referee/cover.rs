//! Keeping secrets where several people share one screen.

use super::placement::Placement;
use crate::Seat;
use crate::engine::{Frame, Match};

/// Hides the `next` player's side until the screen has changed hands, where anyone has a secret.
pub(super) fn cover_secrets(frame: &mut Frame, game: &Match, next: Seat, placement: Placement) {
    let public = game.frame(None, Vec::new());
    let has_secret = |seat| game.frame(Some(seat), Vec::new()).update.view != public.update.view;
    if game.seats().any(has_secret) {
        let thing = if placement.is_at_keyboard() {
            "keyboard"
        } else {
            "device"
        };
        let prompt = format!("Pass the {thing} to {}.", game.players()[next].name);
        frame.scene.cover = Some(public.scene.screen.frozen(prompt));
        frame.scene.log = public.scene.log;
        frame.scene.beats = public.scene.beats;
    }
}
