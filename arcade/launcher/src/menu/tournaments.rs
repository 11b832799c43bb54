//! Opening a tournament, at this keyboard or on a server.

use anyhow::Result;
use arcade_game::engine::Cabinet;
use arcade_server::wire::{Format, MatchRequest};
use arcade_store::fresh_terms;
use clap::ValueEnum;

use super::options::{MatchChoice, Opponents, fill_in};
use super::page::Page;
use super::state::Menu;

pub fn offer_local(menu: &mut Menu, cabinet: Cabinet) -> Result<()> {
    let Some(order) = ask_order(menu, cabinet, false)? else {
        return Ok(());
    };
    let mut names = Vec::from_iter(menu.player()?);
    if names.is_empty() {
        return Ok(());
    }
    while let Some(name) =
        menu.ask_name("Another player's name, or an empty line to start", &names)?
    {
        names.push(name);
    }
    let seed = fresh_terms(Vec::new()).seed;
    menu.context
        .start_tournament(cabinet, order, names, seed)
        .map(drop)
}

pub fn ask_order(menu: &Menu, cabinet: Cabinet, is_online: bool) -> Result<Option<MatchRequest>> {
    let (mut order, mut wish) = (MatchRequest::default(), MatchChoice::preferred(&cabinet));
    let (formats, mut format) = (Format::value_variants(), 0);
    order.game = cabinet.info().id.to_owned();
    order.bots = if is_online { 0 } else { 3 };
    let mut page = Page::new(format!("{}: a tournament", cabinet.info().title));
    loop {
        let help = formats[format]
            .to_possible_value()
            .and_then(|value| value.get_help().map(ToString::to_string));
        page.items.clear();
        page.add("Open it", "");
        page.add(
            format!("Format: {}", formats[format].title()),
            help.unwrap_or_default(),
        );
        page.add(
            format!("Bots: {}", order.bots),
            "How many of the entrants the computer plays",
        );
        page.add(
            format!(
                "Rounds: {}",
                order
                    .swiss_rounds
                    .map_or("log2 of the entrants".into(), |rounds| rounds.to_string())
            ),
            "For Swiss alone",
        );
        page.add(
            format!("Title: {}", order.title.as_deref().unwrap_or("none")),
            "",
        );
        page.add("The game's options", wish.flags.join(" "));
        if is_online {
            page.add(
                format!("You play: {}", if order.no_play { "no" } else { "yes" }),
                "",
            );
        }
        page.add("Back", "");
        let Some(picked) = menu.prompter.pick(&page)? else {
            return Ok(None);
        };
        (page.selected, page.complaint) = (picked, None);
        let ask = |prompt| {
            Ok::<_, anyhow::Error>(
                menu.prompter
                    .ask(&Page::new(&page.title), prompt)?
                    .unwrap_or_default()
                    .trim()
                    .to_owned(),
            )
        };
        match picked {
            0 => break,
            1 => format = (format + 1) % formats.len(),
            2 | 3 => match ask("How many")?.parse() {
                Ok(count) if picked == 2 => order.bots = count,
                Ok(count) => order.swiss_rounds = Some(count),
                Err(_) => page.complaint = Some("That takes a whole number.".to_owned()),
            },
            4 => order.title = Some(ask("Title")?).filter(|title| !title.is_empty()),
            5 => wish = fill_in(menu, cabinet, Opponents::Settled, &wish.flags)?.unwrap_or(wish),
            6 if is_online => order.no_play = !order.no_play,
            _ => return Ok(None),
        }
    }
    if formats[format] != Format::Swiss {
        order.swiss_rounds = None;
    }
    (order.tournament, order.flags, order.practice) =
        (Some(formats[format]), wish.flags, wish.practice);
    Ok(Some(order))
}
