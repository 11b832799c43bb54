//! Host and Join.

use std::net::Ipv4Addr;

use anyhow::Result;
use arcade_game::Refusal;
use arcade_game::engine::Cabinet;
use arcade_server::wire::{Destination, MatchRequest};
use arcade_server::{Config, Server};
use arcade_store::Name;

use super::options::Opponents;
use super::page::{Page, complaint_of};
use super::setup::{Picked, Standing, ask_wish};
use super::state::Menu;
use super::{history, tournaments};
use crate::context::FrontEnd;
use crate::online::{Address, Lists, Remote, lists, signed_in};
use crate::output::say;
use crate::qr::qr_code;
use crate::serve::owner_advice;
use crate::{plain, terminal, tui};

/// A player at a server. The name is another once theirs has been refused.
struct Visit<'a> {
    menu: &'a Menu<'a>,
    address: Address,
    name: Option<Name>,
}

/// Serves on the local network until the host goes back to the main menu.
pub fn host(menu: &mut Menu) -> Result<()> {
    let Some(name) = menu.player()? else {
        return Ok(());
    };
    let mut config = Config::default();
    config.bind.set_ip(Ipv4Addr::UNSPECIFIED.into());
    config.log = terminal::remark;
    while let Some(network) = host_with(menu, &name, config.clone())? {
        config.advertise = Some(network);
    }
    Ok(())
}

/// Gives the network to host on instead, if the host picks one.
fn host_with(menu: &Menu, name: &Name, mut config: Config) -> Result<Option<String>> {
    let server = menu.context.start_server(config.clone()).or_else(|_| {
        config.bind.set_port(0);
        menu.context.start_server(config)
    })?;
    let (url, others, owner) = (
        server.url().to_owned(),
        server.other_urls(),
        owner_advice(&server),
    );
    let mut visit = Visit::new(menu, server.local_url().parse()?, name);
    let server = terminal::KeptUntilExit::new(server);
    let invitation = format!("Others on this network open {url} in a browser, or choose Join.");
    match menu.context.front_end {
        FrontEnd::FullScreen => tui::show_link("You are hosting", &invitation, &url)?,
        FrontEnd::Spoken => say(&invitation)?,
        _ => say(&format!("{invitation}\n{}", qr_code(&url).join("\n")))?,
    }
    let mut ends = vec![
        ("Stop hosting".to_owned(), String::new()),
        (
            "Names".to_owned(),
            "Hand a name back to someone who has lost its key.".to_owned(),
        ),
    ];
    ends.extend(
        others
            .iter()
            .map(|(network, url)| (format!("Use {network}"), format!("Host at {url} instead."))),
    );
    let next_network = loop {
        match visit.offer(&format!("Hosting at {url}"), &ends)? {
            0 => break None,
            1 => {
                let mut page = Page::new("Names");
                page.notes.push(owner.clone());
                page.add("Back", "");
                menu.prompter.pick(&page)?;
            }
            other => break Some(others[other - 2].0.clone()),
        }
    };
    server.take().map_or(Ok(()), Server::stop)?;
    Ok(next_network)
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
    let title = format!("At {}", address.host);
    let mut visit = Visit::new(menu, address, &name);
    match visit.address.wish() {
        Some(wish) => visit.go(&wish),
        None => visit
            .offer(&title, &[("Back".to_owned(), String::new())])
            .map(drop),
    }
}

/// Takes the player's seat in a room of this folder's server.
pub fn return_to(menu: &Menu, name: &Name, room: &str) -> Result<()> {
    let Some(url) = menu.context.store.server().running_at() else {
        return Err(
            Refusal::from("That match waits for its server. Choose Host to start it.").into(),
        );
    };
    let (id, watch) = (room.to_owned(), false);
    Visit::new(menu, url.parse()?, name).go(&Destination::Room { id, watch })
}

impl<'a> Visit<'a> {
    fn new(menu: &'a Menu, address: Address, name: &Name) -> Self {
        let name = Some(name.clone());
        Self {
            menu,
            address,
            name,
        }
    }

    /// Offers what the server has, until one of the `ends` is picked. Going back picks the first.
    fn offer(&mut self, title: &str, ends: &[(String, String)]) -> Result<usize> {
        let (menu, cabinets) = (self.menu, self.menu.context.cabinets);
        let (mut complaint, mut last_picked) = (None, None);
        loop {
            let found = signed_in(
                &mut self.address,
                &mut self.name,
                &asker(menu),
                |address, name| lists(&menu.context.store, address, name),
            )?;
            let (mut page, lists) = (Page::new(title), pages(menu, &found));
            page.notes.clone_from(&found.messages);
            page.notes.push("Pick a game.".to_owned());
            for cabinet in cabinets {
                page.add(cabinet.info().title, cabinet.info().description);
            }
            page.add("History", "Your matches and skill on this server.");
            let first_end = page.items.len();
            page.items.extend_from_slice(ends);
            // These come and go, so they stand last and leave the other numbers as they are.
            let first_list = page.items.len();
            for (list, wishes) in &lists {
                page.add(&list.title, format!("{} here", wishes.len()));
            }
            page.selected = last_picked.unwrap_or(if lists.is_empty() { 0 } else { first_list });
            page.complaint = complaint;
            let Some(index) = menu.prompter.pick(&page)? else {
                return Ok(0);
            };
            last_picked = (index < cabinets.len()).then_some(index);
            let wish = match (cabinets.get(index), index.checked_sub(first_list)) {
                (Some(&cabinet), _) => ask_order(menu, cabinet, &found)?.map(Destination::Play),
                (None, None) if index >= first_end => return Ok(index - first_end),
                (None, None) => {
                    complaint = complaint_of(self.look_back())?;
                    continue;
                }
                (None, Some(list)) => {
                    let (list, wishes) = &lists[list];
                    menu.prompter
                        .pick(list)?
                        .and_then(|picked| wishes.get(picked).cloned())
                }
            };
            complaint = complaint_of(wish.map_or(Ok(()), |wish| self.go(&wish)))?;
        }
    }

    fn look_back(&self) -> Result<()> {
        let offer = |name| history::offer(self.menu, name, Some(&self.address));
        self.name.as_ref().map_or(Ok(()), offer)
    }

    fn go(&mut self, wish: &Destination) -> Result<()> {
        let context = self.menu.context;
        let mut remote = signed_in(
            &mut self.address,
            &mut self.name,
            &asker(self.menu),
            |address, name| Remote::connect(&context.store, address, name, wish),
        )?;
        context.attend(&mut remote).map(drop)
    }
}

fn asker(menu: &Menu) -> impl Fn(&str, &str) -> Result<Option<String>> {
    |cause, question| {
        let mut page = Page::new("Signing in");
        page.complaint = Some(cause.to_owned());
        match plain::is_interactive() {
            true => menu.prompter.ask(&page, question),
            false => Ok(None),
        }
    }
}

/// The lists that have anything in them, each item with the wish that leads to it.
fn pages(menu: &Menu, found: &Lists) -> Vec<(Page, Vec<Destination>)> {
    let room = |id: &str| Destination::Room {
        id: id.to_owned(),
        watch: false,
    };
    let mut pages = ["Continue", "Waiting for an opponent", "Tournaments"]
        .map(|title| (Page::new(title), Vec::new()));
    let mut add = |list: usize, game: &str, label: String, remark: &str, wish| {
        pages[list]
            .0
            .add(format!("{}{label}", menu.title_of(game)), remark);
        pages[list].1.push(wish);
    };
    for own in &found.rooms {
        add(
            0,
            &own.game,
            format!(" vs {}", own.vs),
            &own.age,
            room(&own.id),
        );
    }
    for save in &found.saves {
        let versus = save
            .vs
            .as_ref()
            .map(|bot| format!(" vs {bot}"))
            .unwrap_or_default();
        let wish = Destination::Load {
            save: save.name.clone(),
            replay: false,
            otherwise: None,
        };
        add(
            0,
            &save.game,
            versus,
            &[&*save.progress, &save.age, &save.name].join(", "),
            wish,
        );
    }
    for (list, postings) in [(1, &found.waiting), (2, &found.tournaments)] {
        for posting in postings {
            add(
                list,
                &posting.game,
                format!(": {}", posting.title),
                &posting.remark,
                room(&posting.id),
            );
        }
    }
    for (page, _) in &mut pages {
        page.add("Back", "");
    }
    pages
        .into_iter()
        .filter(|(_, wishes)| !wishes.is_empty())
        .collect()
}

fn ask_order(menu: &Menu, cabinet: Cabinet, found: &Lists) -> Result<Option<MatchRequest>> {
    let (info, mut order) = (cabinet.info(), MatchRequest::default());
    order.game = info.id.to_owned();
    if info.seats > 1 {
        let mut page = Page::new(format!("{}: whom to play", info.title));
        page.add("A friend", "in a private room, by its link");
        page.add("Anyone", "who asks for the same options");
        page.add("A tournament", "round-robin, knockout or Swiss");
        page.add("The computer", "");
        match menu.prompter.pick(&page)? {
            None => return Ok(None),
            Some(0) => order.vs = Some(MatchRequest::FRIEND.to_owned()),
            Some(1) => order.vs = Some(MatchRequest::ANYONE.to_owned()),
            Some(2) => return tournaments::ask_order(menu, cabinet, true),
            Some(_) => {}
        }
    }
    let (opponents, standing) = if order.vs.is_some() {
        (Opponents::Settled, Standing::default())
    } else {
        let suggestion = found.suggestions.iter().find(|one| one.game == info.id);
        let standing = Standing {
            suggestion: suggestion.cloned(),
            daily: found
                .dailies
                .iter()
                .find(|one| one.game == info.id)
                .cloned(),
        };
        (Opponents::Bots, standing)
    };
    let wish = match ask_wish(menu, cabinet, opponents, standing)? {
        Some(Picked::Match(wish)) => wish,
        Some(Picked::Daily) => return Ok(Some(MatchRequest::daily(info.id))),
        Some(Picked::Tournament) | None => return Ok(None),
    };
    order.flags = wish.flags;
    order.practice = wish.practice;
    order.second = wish.second;
    order.vs = order.vs.or(wish.versus);
    Ok(Some(order))
}
