//! The menu as numbered lists, for pipes and screen readers.

use anyhow::Result;
use arcade_game::text::{fold, quoted};

use super::page::{Listing, Prompter};
use crate::front::plain::read_line;
use crate::output::{say, show};

pub struct Numbered;

impl Prompter for Numbered {
    fn pick(&self, page: &Listing) -> Result<Option<usize>> {
        print_heading(page)?;
        for (number, (label, remark)) in (1..).zip(page.items) {
            say(&format!(
                "{number:2}. {label}{}{remark}",
                if remark.is_empty() { "" } else { " - " }
            ))?;
        }
        if !page.footnote.is_empty() {
            say(page.footnote)?;
        }
        loop {
            show("Type a number: ")?;
            let Some(line) = read_line()
                .map(|line| fold(line.trim()))
                .filter(|it| it != "!exit")
            else {
                say("")?;
                return Ok(None);
            };
            let by_number = line
                .parse::<usize>()
                .ok()
                .and_then(|number| number.checked_sub(1));
            let by_label = || page.items.iter().position(|(label, _)| fold(label) == line);
            match by_number
                .filter(|&index| index < page.items.len())
                .or_else(by_label)
            {
                None => say(&format!(
                    "{} is not a number from 1 to {}.",
                    quoted(&line),
                    page.items.len()
                ))?,
                picked => return Ok(picked),
            }
        }
    }

    fn ask(&self, page: &Listing, prompt: &str) -> Result<Option<String>> {
        print_heading(page)?;
        show(&format!("{prompt}: "))?;
        Ok(read_line())
    }
}

fn print_heading(page: &Listing) -> Result<()> {
    say(&format!(
        "\n{}",
        if page.title.is_empty() {
            "Arcade"
        } else {
            page.title
        }
    ))?;
    Ok(page
        .complaint
        .iter()
        .chain(page.notes)
        .try_for_each(|line| say(line))?)
}
