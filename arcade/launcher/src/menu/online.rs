//! Host and Join.

use std::net::Ipv4Addr;

use anyhow::Result;
use arcade_game::Refusal;
use arcade_game::engine::Cabinet;
use arcade_game::text::{counted, listed};
use arcade_server::Config;
use arcade_server::wire::{Answer, Destination, MatchRequest, Posting, Query, Room, Waits};
use arcade_store::Name;

use super::games::{self, Shelf};
use super::options::{Opponents, ask_clock};
use super::page::{Page, complaint_of};
use super::setup;
use super::state::Menu;
use super::{history, table, tournaments};
use crate::front::qr::qr_code;
use crate::front::{FrontEnd, plain, tui};
use crate::output::say;
use crate::source::{Address, Server, Source};
use crate::tables::reports;
use crate::{serving, terminal};

/// A row of a server's page. `E` is a row that the caller has added, and deals with.
#[derive(Clone)]
enum Entry<E> {
    Games(Shelf),
    History,
    List(usize),
    End(E),
}

/// What only a host can pick.
#[derive(Clone)]
enum Hosting {
    Stop,
    Names,
    Network(String),
}

#[derive(Clone, Copy)]
enum Whom {
    People(&'static str),
    Named,
    Tournament,
    Computer,
}

/// Places to go to on a server, of one kind.
struct List {
    page: Page<Destination>,
    count: usize,
    /// How many of them wait for the player.
    urgent: usize,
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
    let server = serving::start(menu.context, config.clone()).or_else(|_| {
        config.bind.set_port(0);
        serving::start(menu.context, config)
    })?;
    let url = server.url().to_owned();
    let mut ends = vec![
        (Hosting::Stop, "Stop hosting".to_owned(), String::new()),
        (
            Hosting::Names,
            "Names".to_owned(),
            "Hand a name back to someone who has lost its key.".to_owned(),
        ),
    ];
    for (network, url) in server.other_urls() {
        let label = format!("Use {network}");
        ends.push((
            Hosting::Network(network),
            label,
            format!("Host at {url} instead."),
        ));
    }
    let mut names = Page::<()>::new("Names");
    names.notes.push(serving::owner_advice(&server));
    names.add_back("Back");
    let mut visit = visit(menu, server.local_url().parse()?, name);
    let server = terminal::KeptUntilExit::new(server);
    let invitation = format!("Others on this network open {url} in a browser, or choose Join.");
    match menu.context.front_end {
        FrontEnd::FullScreen => tui::show_link("You are hosting", &invitation, &url)?,
        FrontEnd::Spoken => say(&invitation)?,
        _ => say(&format!("{invitation}\n{}", qr_code(&url).join("\n")))?,
    }
    let next_network = loop {
        match offer(menu, &mut visit, &format!("Hosting at {url}"), &ends)? {
            None | Some(Hosting::Stop) => break None,
            Some(Hosting::Network(network)) => break Some(network),
            Some(Hosting::Names) => names.pick(menu.prompter)?,
        };
    };
    server.take().map_or(Ok(()), arcade_server::Server::stop)?;
    Ok(next_network)
}

pub fn join(menu: &mut Menu) -> Result<()> {
    let mut page = Page::new("Join");
    page.notes
        .push("Paste a link, or type a server's address. An empty line goes back.".into());
    let line = page.ask(menu.prompter, "Link")?.unwrap_or_default();
    if line.trim().is_empty() {
        return Ok(());
    }
    let address: Address = line.parse()?;
    let name = match &address.name {
        Some(invited) => Some(invited.parse()?),
        None => menu.player()?,
    };
    let Some(name) = name else {
        return Ok(());
    };
    let title = format!("At {}", address.host);
    let wish = address.wish();
    let mut server = visit(menu, address, &name);
    let back = [((), "Back".to_owned(), String::new())];
    match wish {
        Some(wish) => server.enter(&wish).map(drop),
        None => offer(menu, &mut server, &title, &back).map(drop),
    }
}

/// Takes the player's seat in a room of this folder's server.
pub fn return_to(menu: &Menu, name: &Name, id: &str) -> Result<()> {
    let url = menu.context.store.server().running_at();
    let url = url.ok_or(Refusal::from(
        "That match waits for its server. Choose Host to start it.",
    ))?;
    visit(menu, url.parse()?, name)
        .enter(&own_room(id))
        .map(drop)
}

fn visit<'a>(menu: &Menu<'a>, address: Address, name: &Name) -> Server<'a> {
    let prompter = menu.prompter;
    let ask_player = move |cause: &str, question: &str| {
        let mut page = Page::new("Signing in");
        page.complaint = Some(cause.to_owned());
        match plain::is_interactive() {
            true => page.ask(prompter, question),
            false => Ok(None),
        }
    };
    Server::new(
        menu.context,
        address,
        Some(name.clone()),
        Box::new(ask_player),
    )
}

/// Offers what the server has, until the player picks one of the `ends` or goes back.
fn offer<E: Clone>(
    menu: &Menu,
    server: &mut Server,
    title: &str,
    ends: &[(E, String, String)],
) -> Result<Option<E>> {
    let mut complaint = None;
    let mut last_game = None;
    loop {
        let mut lists = lists(menu, server)?;
        let mut page = Page::new(title);
        page.complaint = complaint;
        page.notes = server.take_messages();
        page.notes.push(match lists[0].urgent {
            0 => "Pick a game.".to_owned(),
            urgent => format!(
                "You are awaited in {}. See Continue.",
                counted(urgent, "match")
            ),
        });
        for (shelf, label, remark) in games::shelves(menu.context.cabinets) {
            page.add(Entry::Games(shelf), label, remark);
        }
        page.add(
            Entry::History,
            "History",
            "Your matches and skill on this server.",
        );
        for (end, label, remark) in ends {
            page.add(Entry::End(end.clone()), label, remark);
        }
        // These come and go, so they stand last and leave the other numbers as they are.
        for (index, list) in lists.iter().enumerate().filter(|(_, list)| list.count > 0) {
            page.add(
                Entry::List(index),
                &list.page.title,
                format!("{} here", list.count),
            );
        }
        match last_game.take() {
            Some(row) => page.selected = row,
            None => page.select(|entry| matches!(entry, Entry::List(_))),
        }
        let done = match page.pick(menu.prompter)? {
            None => return Ok(None),
            Some(Entry::End(end)) => return Ok(Some(end)),
            Some(Entry::Games(shelf)) => {
                last_game = Some(page.selected);
                let request = match games::pick(menu, shelf)? {
                    Some(cabinet) => ask_request(menu, cabinet, server)?,
                    None => None,
                };
                go(server, request.map(Destination::Play))
            }
            Some(Entry::List(index)) => go(server, lists[index].page.pick(menu.prompter)?),
            Some(Entry::History) => match server.name.clone() {
                Some(name) => history::offer(menu, &name, server),
                None => Ok(()),
            },
        };
        complaint = complaint_of(done)?;
    }
}

fn go(server: &mut Server, wish: Option<Destination>) -> Result<()> {
    wish.map_or(Ok(()), |wish| server.enter(&wish).map(drop))
}

fn lists(menu: &Menu, server: &mut Server) -> Result<[List; 4]> {
    let mut own = List::new("Continue");
    let mut strangers = List::new("Waiting for an opponent");
    let mut open = List::new("Tournaments");
    let mut ended = List::new("Finished tournaments");
    if let Answer::Rooms { rooms } = server.ask(Query::Rooms)? {
        own.urgent = rooms
            .iter()
            .filter(|room| room.waits < Waits::Opponent)
            .count();
        for found in rooms {
            own.add(
                own_room(&found.id),
                &label(menu, &found),
                &reports::waiting(&found),
            );
        }
    }
    if let Answer::Saves { saves } = server.ask(Query::Saves)? {
        for save in saves.into_iter().filter(|save| !save.over) {
            let versus = save.vs.map(|bot| format!(" vs {bot}")).unwrap_or_default();
            let label = format!("{}{versus}", menu.title_of(&save.game));
            let remark = [&*save.progress, &save.age, &save.name].join(", ");
            let wish = Destination::Load {
                save: save.name,
                replay: false,
                otherwise: None,
            };
            own.add(wish, &label, &remark);
        }
    }
    if let Answer::Lobby {
        waiting,
        tournaments,
        ..
    } = server.ask(Query::Lobby)?
    {
        strangers.post(menu, &waiting);
        open.post(menu, &tournaments);
    }
    if let Answer::Finished { finished } = server.ask(Query::Finished)? {
        ended.post(menu, &finished);
    }
    let mut lists = [own, strangers, open, ended];
    lists.iter_mut().for_each(|list| list.page.add_back("Back"));
    Ok(lists)
}

impl List {
    fn new(title: &str) -> Self {
        let page = Page::new(title);
        Self {
            page,
            count: 0,
            urgent: 0,
        }
    }

    fn add(&mut self, wish: Destination, label: &str, remark: &str) {
        self.page.add(wish, label, remark);
        self.count += 1;
    }

    fn post(&mut self, menu: &Menu, postings: &[Posting]) {
        for posting in postings {
            let label = format!("{}: {}", menu.title_of(&posting.game), posting.title);
            self.add(room(&posting.id), &label, &posting.remark);
        }
    }
}

pub fn label(menu: &Menu, room: &Room) -> String {
    match &*room.vs {
        "" => format!("{} by link", menu.title_of(&room.game)),
        other => format!("{} vs {other}", menu.title_of(&room.game)),
    }
}

/// An invitation is shown first, so that it can be declined.
fn own_room(id: &str) -> Destination {
    Destination::Visit { id: id.to_owned() }
}

fn room(id: &str) -> Destination {
    Destination::Room {
        id: id.to_owned(),
        watch: false,
    }
}

fn ask_request(menu: &Menu, cabinet: Cabinet, server: &mut Server) -> Result<Option<MatchRequest>> {
    let info = cabinet.info();
    let mut page = Page::new(format!("{}: whom to play", info.title));
    page.add(
        Whom::People(MatchRequest::FRIEND),
        "A friend",
        "in a private room, by its link",
    );
    page.add(
        Whom::People(MatchRequest::ANYONE),
        "Anyone",
        "who asks for the same options",
    );
    if info.is_for(2) {
        page.add(
            Whom::Tournament,
            "A tournament",
            "round-robin, knockout or Swiss",
        );
    }
    page.add(Whom::Computer, "The computer", "");
    page.add(Whom::Named, "A player by name", "who needn't be online");
    let whom = match info.most_seats {
        1 => Some(Whom::Computer),
        _ => page.pick(menu.prompter)?,
    };
    match whom {
        None => Ok(None),
        Some(Whom::Tournament) => tournaments::ask_request(menu, cabinet, true),
        Some(Whom::Computer) => {
            let Some(mut request) = setup::ask_request(menu, cabinet, Opponents::Bots, server)?
            else {
                return Ok(None);
            };
            Ok(table::ask_seats_for_bots(menu, cabinet, &mut request)?.then_some(request))
        }
        Some(Whom::People(whom)) => ask_for_people(menu, cabinet, whom, &[]),
        Some(Whom::Named) => ask_invitation(menu, cabinet, server),
    }
}

fn ask_invitation(
    menu: &Menu,
    cabinet: Cabinet,
    server: &mut Server,
) -> Result<Option<MatchRequest>> {
    let mut complaint = None;
    let mut people = Vec::from_iter(server.name.clone());
    let own = people.len();
    while people.len() < cabinet.info().most_seats {
        let mut page = Page::new("Whom do you invite?");
        page.notes.push(match &people[own..] {
            [] => "They needn't be online. An empty line goes back.".to_owned(),
            invited => format!("So far: {}. An empty line goes on.", listed(invited, "and")),
        });
        page.complaint = complaint;
        let Some(name) = menu.ask_name_on(page, "Their name", &people)? else {
            break;
        };
        complaint = complaint_of(server.check_known(&name))?;
        people.extend(complaint.is_none().then_some(name));
    }
    match &people[own..] {
        [] => Ok(None),
        invited => ask_for_people(menu, cabinet, MatchRequest::FRIEND, invited),
    }
}

fn ask_for_people(
    menu: &Menu,
    cabinet: Cabinet,
    whom: &str,
    invited: &[Name],
) -> Result<Option<MatchRequest>> {
    let Some(mut request) =
        setup::ask_request(menu, cabinet, Opponents::Settled, &mut menu.folder())?
    else {
        return Ok(None);
    };
    request.vs = Some(whom.to_owned());
    request.invite = invited.iter().map(Name::to_string).collect();
    let fewest = 1 + invited.len().max(1);
    let usual = if invited.is_empty() {
        cabinet.info().seats
    } else {
        fewest
    };
    if !table::ask_seats(menu, cabinet, &mut request, fewest, usual)? {
        return Ok(None);
    }
    let Some(clock) = ask_clock(menu, request.is_for_friends())? else {
        return Ok(None);
    };
    request.clock = clock;
    Ok(Some(request))
}
