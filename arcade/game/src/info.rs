use std::ops::RangeInclusive;

use crate::{Refusal, Seat};

/// The fixed facts about a game.
///
/// ```
/// # use arcade_game::Info;
/// const INFO: Info = Info::new("patience", "Patience", "Sort the deck.").solo();
/// assert_eq!(INFO.seats, 1);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Info {
    /// The name on the command line and in saves. It must never change.
    pub id: &'static str,
    /// The name in menus.
    pub title: &'static str,
    /// One line for the menu.
    pub description: &'static str,
    /// How many seats it has, unless the players ask for another number.
    pub seats: usize,
    /// The smallest table that it can be played at.
    pub fewest_seats: usize,
    /// The largest.
    pub most_seats: usize,
    /// The version of the game's part of a save. See [`Game::upgrade`](crate::Game::upgrade).
    pub format: u32,
    /// Whether the game pays points. One that doesn't asks for no name.
    pub rated: bool,
    /// Whether the game has hints: those of [`Game::hint`](crate::Game::hint), or the search's.
    pub hints: bool,
    /// Whether plain mode prints the sentences alone, with no screen.
    pub bare: bool,
    /// Whether no move takes a search. See [`Info::with_instant_moves`].
    pub instant_moves: bool,
    /// Flags that the menu and the page offer beside the defaults, as `(label, flags)`.
    pub suggestions: &'static [(&'static str, &'static str)],
    /// The [`Drawing`](crate::screen::Drawing) on the game's card in the page's lobby.
    pub emblem: &'static str,
    /// The flags that the menu and the page start from. See [`Info::preferring`].
    pub preferred: &'static str,
    /// Whether a tournament's standings go by the game's points first, and by wins next.
    pub ranks_by_points: bool,
    /// Whether a line arrives in the letter case in which it was typed.
    pub keeps_case: bool,
    /// Whether one seat moves first, so that `--second` means something.
    pub takes_turns: bool,
    /// The flags of the daily challenge. See [`Info::with_daily`].
    pub daily: Option<&'static str>,
    /// Which scores are better, in a game that has a table of them.
    pub better: Option<Better>,
    /// What follows a score, such as `" s"`.
    pub unit: &'static str,
    /// The heading that it stands under in the menu and the lobby. Most games need none.
    pub group: &'static str,
}

/// Which of two scores is the better one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Better {
    /// As with points. A player who gives up keeps the score that they have reached.
    Higher,
    /// As with a time. Only a win has a score that counts.
    Lower,
}

impl Info {
    /// A rated game for two.
    pub const fn new(id: &'static str, title: &'static str, description: &'static str) -> Self {
        Self {
            id,
            title,
            description,
            seats: 2,
            fewest_seats: 2,
            most_seats: 2,
            format: 1,
            rated: true,
            hints: false,
            bare: false,
            instant_moves: false,
            suggestions: &[],
            emblem: "",
            preferred: "",
            ranks_by_points: false,
            keeps_case: false,
            takes_turns: true,
            daily: None,
            better: None,
            unit: "",
            group: "",
        }
    }

    /// Makes it a game for one.
    pub const fn solo(self) -> Self {
        self.seating(1..=1, 1).simultaneous()
    }

    /// Makes it a game for any number of `seats` in a range, within 1 to 8, and for the `usual`
    /// number by default. Where there is a choice, implement [`Game::seats`](crate::Game::seats).
    ///
    /// # Panics
    ///
    /// If the numbers don't fit together. In a constant, that is an error at compile time.
    pub const fn seating(self, seats: RangeInclusive<usize>, usual: usize) -> Self {
        let (fewest_seats, most_seats) = (*seats.start(), *seats.end());
        assert!(
            1 <= fewest_seats && most_seats <= Seat::MOST,
            "a game has 1 to 8 seats"
        );
        assert!(
            fewest_seats <= usual && usual <= most_seats,
            "the usual number is out of the range"
        );
        Self {
            seats: usual,
            fewest_seats,
            most_seats,
            ..self
        }
    }

    /// Whether it can be played at a table of so many.
    pub fn is_for(&self, seats: usize) -> bool {
        (self.fewest_seats..=self.most_seats).contains(&seats)
    }

    /// Refuses a table of another size.
    pub fn check_seats(&self, seats: usize) -> Result<(), Refusal> {
        let Self {
            title,
            fewest_seats: fewest,
            most_seats: most,
            ..
        } = self;
        match self.is_for(seats) {
            true => Ok(()),
            false if fewest == most => {
                Err(format!("{title} is a game for {most}, not for {seats}.").into())
            }
            false => {
                Err(format!("{title} is a game for {fewest} to {most}, not for {seats}.").into())
            }
        }
    }

    /// The size of the table, where so many `people` are known to play. Two or more play among
    /// themselves if they can, unless they want an opponent besides.
    #[doc(hidden)]
    pub fn table_for(
        &self,
        asked: Option<usize>,
        people: usize,
        wants_another: bool,
    ) -> Result<usize, Refusal> {
        let wanted = match wants_another {
            false if people > 1 => people,
            _ => self.seats.max(people + usize::from(wants_another)),
        };
        let seats = asked.unwrap_or(wanted.clamp(self.fewest_seats, self.most_seats));
        self.check_seats(seats)?;
        if people > seats {
            return Err(format!(
                "This match has seats for {seats}, and {people} people are named."
            )
            .into());
        }
        Ok(seats)
    }

    /// Says that all seats always move at once, so that there is no `--second`.
    pub const fn simultaneous(self) -> Self {
        Self {
            takes_turns: false,
            ..self
        }
    }

    /// Gives it a table of high scores, from [`Game::score`](crate::Game::score). The `unit` follows
    /// each score as it is, and may be empty.
    pub const fn scored(self, better: Better, unit: &'static str) -> Self {
        Self {
            better: Some(better),
            unit,
            ..self
        }
    }

    /// Lists it under a heading, such as "Board games", with the other games that name the same.
    pub const fn in_group(self, group: &'static str) -> Self {
        Self { group, ..self }
    }

    /// Makes it a game that pays no points.
    pub const fn unrated(self) -> Self {
        Self {
            rated: false,
            ..self
        }
    }

    /// Offers `!hint`, from [`Game::hint`](crate::Game::hint).
    pub const fn with_hints(self) -> Self {
        Self {
            hints: true,
            ..self
        }
    }

    /// Keeps screens and the arcade's own remarks out of the piped transcript.
    pub const fn with_bare_transcript(self) -> Self {
        Self { bare: true, ..self }
    }

    /// Promises that a person's move and a tick never take a search, whatever the options. A server then
    /// plays the moves of two people without a change of thread, which costs more than such a move.
    pub const fn with_instant_moves(self) -> Self {
        Self {
            instant_moves: true,
            ..self
        }
    }

    /// Puts a [`Drawing`](crate::screen::Drawing) on the game's card, in place of its initial.
    pub const fn with_emblem(self, emblem: &'static str) -> Self {
        Self { emblem, ..self }
    }

    /// Has the menu and the page start from these flags, as in `"--bonus turn --nuke"`. The command
    /// line keeps the defaults, which scripts rely on.
    pub const fn preferring(self, preferred: &'static str) -> Self {
        Self { preferred, ..self }
    }

    /// Ranks a tournament by the game's points and then by wins, and not by results alone.
    pub const fn ranked_by_points(self) -> Self {
        Self {
            ranks_by_points: true,
            ..self
        }
    }

    /// Leaves letter case to the game, for an alphabet with rules of its own.
    pub const fn keeping_case(self) -> Self {
        Self {
            keeps_case: true,
            ..self
        }
    }

    /// Gives it a daily challenge: one match with these flags, against the default opponent, which
    /// is the same for everyone. See [`Game::went_well`](crate::Game::went_well).
    pub const fn with_daily(self, flags: &'static str) -> Self {
        Self {
            daily: Some(flags),
            ..self
        }
    }

    /// Sets the save format's version, which starts at 1.
    pub const fn with_format(self, format: u32) -> Self {
        Self { format, ..self }
    }

    /// Suggests flags, as in `&[("Large board", "--size 20x20")]`. Whatever follows `: ` in a
    /// label is shown as a remark.
    pub const fn suggesting(self, suggestions: &'static [(&'static str, &'static str)]) -> Self {
        Self {
            suggestions,
            ..self
        }
    }
}
