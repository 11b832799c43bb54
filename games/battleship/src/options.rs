//! What a player asks for, and what that resolves to.

use std::sync::Arc;

use arcade_game::{Refusal, Seat, Table};
use serde::{Deserialize, Serialize};

use crate::{Berth, Fit, Preset, Rules, Ship, Size, Touch};

#[derive(clap::Args)]
pub struct Options {
    /// A well-known set of rules, which changes the defaults of the other options
    #[arg(long, value_enum, value_name = "NAME", default_value_t = Preset::Standard)]
    // Forms leave it out. They offer each preset spelt out, so that its choices can be seen and changed.
    #[arg(hide_short_help = true)]
    preset: Preset,
    /// The board's columns and rows, each from 1 to 256 [default: 10x10]
    #[arg(long, value_name = "10x10")]
    size: Option<Size>,
    /// The ships' lengths, with commas between them. 3:2 means two ships of length 3 [default: 5,4,3,2,1]
    #[arg(long, value_name = "LIST")]
    fleet: Option<String>,
    /// Where ships may touch [default: any]
    #[arg(long, value_enum)]
    touch: Option<Touch>,
    /// Whoever hits may fire again
    #[arg(long)]
    extra_shot: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub rules: Arc<Rules>,
    /// The layout that proved the fit. With it, `random` succeeds even on the tightest board.
    pub layout: Vec<Berth>,
    pub prize: u32,
}

impl Options {
    pub fn resolve(self, table: &Table) -> Result<Setup, Refusal> {
        let preset = self.preset.rules();
        let fleet = self
            .fleet
            .map_or(Ok(preset.fleet), |list| Ship::parse_fleet(&list))?;
        let (size, touch) = (
            self.size.unwrap_or(preset.size),
            self.touch.unwrap_or(preset.touch),
        );
        let rules = Rules::new(size, fleet, touch, self.extra_shot || preset.extra_shot)?;
        let advice = || match rules.roomier_size() {
            Some(size) => format!(" It fits on {size}."),
            None => String::new(),
        };
        let fit = if table.is_hurried() {
            rules.quick_fit()
        } else {
            rules.fit()
        };
        let layout = match fit {
            Fit::Yes(layout) => layout,
            // The advice takes a search too.
            _ if table.is_hurried() => return Err(Refusal::undecided("The fit takes a search.")),
            Fit::No(reason) => {
                return Err(
                    format!("The fleet doesn't fit on {size}: {reason}.{}", advice()).into(),
                );
            }
            Fit::Undecided => {
                let cause = "the search found neither a layout nor a proof that there is none";
                let advice = advice();
                return Err(Refusal::undecided(format!(
                    "The fit on {size} is undecided: {cause}.{advice}"
                )));
            }
        };
        let prize = match Seat::BOTH.into_iter().find_map(|seat| table.bot(seat)) {
            _ if !rules.is_standard() => 100,
            Some("easy") => 500,
            Some("hard") => 1500,
            _ => 1000,
        };
        Ok(Setup {
            rules: Arc::new(rules),
            layout,
            prize,
        })
    }
}
