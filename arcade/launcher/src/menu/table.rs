//! Who sits at the table: how many seats it has, which people take them, and which bots.

use anyhow::Result;
use arcade_game::engine::Cabinet;
use arcade_game::text::{counted, listed};
use arcade_server::wire::MatchRequest;
use arcade_store::Name;

use super::page::Page;
use super::state::Menu;
use crate::players::HUMAN;

/// The people at this keyboard, from the `first` on, and the size of their table. `None` if the
/// player goes back.
pub fn ask_people(
    menu: &Menu,
    cabinet: Cabinet,
    request: &mut MatchRequest,
    first: Name,
) -> Result<Option<Vec<Name>>> {
    let mut people = vec![first];
    if request.tournament.is_some() {
        return ask_more_people(menu, people, usize::MAX).map(Some);
    } else if request.vs.as_deref() != Some(HUMAN) {
        return Ok(ask_seats_for_bots(menu, cabinet, request)?.then_some(people));
    }
    let Some(second) = menu.ask_name("Enter the second player's name", &people)? else {
        return Ok(None);
    };
    people.push(second);
    let people = ask_more_people(menu, people, cabinet.info().most_seats)?;
    request.vs = None;
    if !ask_seats(menu, cabinet, request, people.len(), people.len())? {
        return Ok(None);
    } else if request.seats > Some(people.len()) {
        let Some(bot) = ask_bot(menu, cabinet)? else {
            return Ok(None);
        };
        request.vs = Some(bot.to_owned());
    }
    Ok(Some(people))
}

/// For one person. A game that is usually played alone is not asked about, unless a bot is wanted.
pub fn ask_seats_for_bots(
    menu: &Menu,
    cabinet: Cabinet,
    request: &mut MatchRequest,
) -> Result<bool> {
    if request.daily || cabinet.info().seats == 1 && request.vs.is_none() {
        return Ok(true);
    }
    ask_seats(menu, cabinet, request, 2, cabinet.info().seats)
}

/// Asks only where there is a choice. Returns whether the player goes on.
pub fn ask_seats(
    menu: &Menu,
    cabinet: Cabinet,
    request: &mut MatchRequest,
    fewest: usize,
    usual: usize,
) -> Result<bool> {
    let info = cabinet.info();
    let fewest = fewest.max(info.fewest_seats);
    if fewest >= info.most_seats {
        request.seats = Some(info.most_seats);
        return Ok(true);
    }
    let mut page = Page::new("How many play?");
    page.notes
        .push("Count everyone. Bots take the seats that no person takes.".to_owned());
    for seats in fewest..=info.most_seats {
        page.add(seats, counted(seats, "player"), "");
    }
    page.select(|&seats| seats == usual);
    request.seats = page.pick(menu.prompter)?;
    Ok(request.seats.is_some())
}

fn ask_more_people(menu: &Menu, mut people: Vec<Name>, most: usize) -> Result<Vec<Name>> {
    while people.len() < most {
        let mut page = Page::new("Who else is playing?");
        page.notes
            .push(format!("So far: {}.", listed(&people, "and")));
        let prompt = "Another player's name, or an empty line to start";
        let Some(name) = menu.ask_name_on(page, prompt, &people)? else {
            break;
        };
        people.push(name);
    }
    Ok(people)
}

fn ask_bot(menu: &Menu, cabinet: Cabinet) -> Result<Option<&'static str>> {
    let mut page = Page::new("Which bot takes the other seats?");
    for bot in cabinet.opponents() {
        page.add(bot, bot.name, bot.description);
    }
    page.select(|bot| bot.is_default);
    Ok(page.pick(menu.prompter)?.map(|bot| bot.name))
}
