use super::{Card, Cards, Widget};

/// A row of dice.
///
/// ```
/// # use arcade_game::screen::{Dice, Screen};
/// let dice = Dice::new("Bo", [Some(6), Some(2), None]).marking(|face| face == 6);
/// assert_eq!(Screen::default().with(dice).drawings(), "Bo: 6* 2 ?");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Dice {
    title: String,
    faces: Vec<Option<u8>>,
    marks: Vec<bool>,
}

impl Dice {
    /// Dice under a title. One that is hidden has no face.
    pub fn new(title: impl Into<String>, faces: impl IntoIterator<Item = Option<u8>>) -> Self {
        let faces: Vec<_> = faces.into_iter().collect();
        Self {
            title: title.into(),
            marks: vec![false; faces.len()],
            faces,
        }
    }

    /// Picks out the dice that count, such as those of a bid.
    pub fn marking(self, counts: impl Fn(u8) -> bool) -> Self {
        let marks = self
            .faces
            .iter()
            .map(|face| face.is_some_and(&counts))
            .collect();
        Self { marks, ..self }
    }
}

/// They travel as cards, which a client that knows no dice can draw.
impl From<Dice> for Cards {
    fn from(dice: Dice) -> Self {
        let card = |(face, is_marked): (Option<u8>, bool)| {
            let card = match face {
                Some(face) if is_marked => {
                    Card::up(format!("{face}*")).named(face.to_string()).red()
                }
                Some(face) => Card::up(face.to_string()),
                None => Card::down(),
            };
            Card {
                is_die: true,
                ..card
            }
        };
        Self::new(dice.title, dice.faces.into_iter().zip(dice.marks).map(card))
    }
}

impl From<Dice> for Widget {
    fn from(dice: Dice) -> Self {
        Cards::from(dice).into()
    }
}
