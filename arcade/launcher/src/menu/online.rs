//! Host and Join.

use std::net::Ipv4Addr;

use anyhow::Result;
use arcade_game::Refusal;
use arcade_game::engine::Cabinet;
use arcade_game::text::counted;
use arcade_server::Config;
use arcade_server::wire::{Format, Order, Wish};
use arcade_store::Name;

use super::options::Opponents;
use super::page::{Page, complaint_of};
use super::setup::ask_wish;
use super::state::Menu;
use crate::context::FrontEnd;
use crate::online::{Address, Remote, unfinished_matches};
use crate::output::say;
use crate::qr::qr_code;
use crate::{terminal, tui};

const BOT_COUNTS: [usize; 6] = [0, 1, 2, 3, 7, 15];

/// Serves on the local network until the host goes back to the main menu.
pub fn host(menu: &mut Menu) -> Result<()> {
    let Some(name) = menu.player()? else {
        return Ok(());
    };
    let mut config = Config::default();
    config.bind.set_ip(Ipv4Addr::UNSPECIFIED.into());
    config.log = terminal::remark;
    let server = menu.context.start_server(config.clone()).or_else(|_| {
        config.bind.set_port(0);
        menu.context.start_server(config)
    })?;
    let (url, address) = (server.url().to_owned(), server.local_url().parse()?);
    let _server = terminal::KeptUntilExit::new(server);
    let invitation = format!("Others on this network open {url} in a browser, or choose Join.");
    match menu.context.front_end {
        FrontEnd::FullScreen => tui::show_link("You are hosting", &invitation, &url)?,
        _ => say(&format!("{invitation}\n{}", qr_code(&url).join("\n")))?,
    }
    offer_server(
        menu,
        &format!("Hosting at {url}"),
        "Stop hosting",
        &address,
        &name,
    )
}

pub fn join(menu: &mut Menu) -> Result<()> {
    let mut page = Page::new("Join");
    page.notes
        .push("Paste a link, or type a server's address. An empty line goes back.".into());
    let Some(line) = menu
        .prompter
        .ask(&page, "Link")?
        .filter(|it| !it.trim().is_empty())
    else {
        return Ok(());
    };
    let address: Address = line.parse()?;
    let invited = address
        .name
        .as_deref()
        .map(str::parse::<Name>)
        .transpose()?;
    let Some(name) = invited.map_or_else(|| menu.player(), |name| Ok(Some(name)))? else {
        return Ok(());
    };
    match address.room.clone() {
        Some(id) => visit(menu, &address, &name, Wish::Room { id, watch: false }),
        None => offer_server(
            menu,
            &format!("At {}", address.host),
            "Back",
            &address,
            &name,
        ),
    }
}

/// Takes the player's seat in a room of this folder's server.
pub fn return_to(menu: &Menu, name: &Name, room: &str) -> Result<()> {
    let store = &menu.context.store;
    let is_served = store.reserve_for_server().is_err();
    let (Some(url), true) = (store.server_address(), is_served) else {
        return Err(
            Refusal::from("That match waits for its server. Choose Host to start it.").into(),
        );
    };
    let (id, watch) = (room.to_owned(), false);
    visit(menu, &url.parse()?, name, Wish::Room { id, watch })
}

fn offer_server(
    menu: &Menu,
    title: &str,
    exit: &str,
    address: &Address,
    name: &Name,
) -> Result<()> {
    let cabinets = menu.context.cabinets;
    let (mut complaint, mut last_game) = (None, None);
    loop {
        let (unfinished, wishes) = unfinished_page(menu, address, name);
        let mut page = Page::new(title);
        page.notes.push("Pick a game.".to_owned());
        if !wishes.is_empty() {
            page.add(
                "Continue",
                format!(
                    "You have {} here.",
                    counted(wishes.len(), "unfinished match")
                ),
            );
        }
        let first_game = page.items.len();
        for cabinet in cabinets {
            page.add(cabinet.info().title, cabinet.info().description);
        }
        page.add(exit, "");
        page.selected = last_game.map_or(0, |game| first_game + game);
        page.complaint = complaint;
        let Some(index) = menu.prompter.pick(&page)? else {
            return Ok(());
        };
        last_game = index.checked_sub(first_game);
        let wish = match last_game.map(|game| cabinets.get(game)) {
            None => menu
                .prompter
                .pick(&unfinished)?
                .and_then(|picked| wishes.get(picked).cloned()),
            Some(Some(&cabinet)) => ask_order(menu, cabinet)?.map(Wish::Play),
            Some(None) => return Ok(()),
        };
        complaint = complaint_of(wish.map_or(Ok(()), |wish| visit(menu, address, name, wish)))?;
    }
}

/// The player's unfinished matches on a server, each with the wish that leads to it.
fn unfinished_page(menu: &Menu, address: &Address, name: &Name) -> (Page, Vec<Wish>) {
    let (rooms, saves) = unfinished_matches(&menu.context.store, address, name).unwrap_or_default();
    let (mut page, mut wishes) = (Page::new("Continue"), Vec::new());
    for room in rooms {
        page.add(
            format!("{} vs {}", menu.title_of(&room.game), room.vs),
            room.age,
        );
        wishes.push(Wish::Room {
            id: room.id,
            watch: false,
        });
    }
    for save in saves {
        let versus = save.vs.map(|bot| format!(" vs {bot}")).unwrap_or_default();
        let facts = [save.progress, save.age, save.name.clone()].join(", ");
        page.add(format!("{}{versus}", menu.title_of(&save.game)), facts);
        wishes.push(Wish::Load {
            save: save.name,
            replay: false,
            otherwise: None,
        });
    }
    page.add("Back", "");
    (page, wishes)
}

fn ask_order(menu: &Menu, cabinet: Cabinet) -> Result<Option<Order>> {
    let (info, mut order) = (cabinet.info(), Order::default());
    order.game = info.id.to_owned();
    let modes = [
        (
            "A friend",
            "in a private room, by its link",
            Some(Order::FRIEND),
            None,
        ),
        (
            "Anyone",
            "who asks for the same options",
            Some(Order::ANYONE),
            None,
        ),
        (
            "Round-robin tournament",
            "everyone plays everyone",
            None,
            Some(Format::RoundRobin),
        ),
        (
            "Knockout tournament",
            "the loser is out",
            None,
            Some(Format::Knockout),
        ),
        ("The computer", "", None, None),
    ];
    if info.seats > 1 {
        let mut page = Page::new(format!("{}: whom to play", info.title));
        for (label, remark, ..) in &modes {
            page.add(label, remark);
        }
        let Some((.., vs, tournament)) = menu.prompter.pick(&page)?.map(|it| modes[it]) else {
            return Ok(None);
        };
        order.vs = vs.map(str::to_owned);
        order.tournament = tournament;
    }
    if order.tournament.is_some() {
        let mut page = Page::new("How many bots enter?");
        for count in &BOT_COUNTS {
            page.add(count.to_string(), "");
        }
        let Some(index) = menu.prompter.pick(&page)? else {
            return Ok(None);
        };
        order.bots = BOT_COUNTS[index];
    }
    let is_between_people = order.vs.is_some() || order.tournament.is_some();
    let opponents = if is_between_people {
        Opponents::Settled
    } else {
        Opponents::Bots
    };
    let Some(wish) = ask_wish(menu, cabinet, opponents)? else {
        return Ok(None);
    };
    order.flags = wish.flags;
    order.practice = wish.practice;
    order.vs = order.vs.or(wish.versus);
    Ok(Some(order))
}

fn visit(menu: &Menu, address: &Address, name: &Name, wish: Wish) -> Result<()> {
    let mut remote = Remote::connect(
        &menu.context.store,
        address.clone(),
        Some(name.clone()),
        wish,
    )?;
    menu.context.attend(&mut remote).map(drop)
}
