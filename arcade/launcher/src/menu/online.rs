//! Host and Join.

use std::net::Ipv4Addr;

use anyhow::Result;
use arcade_game::engine::Cabinet;
use arcade_server::Config;
use arcade_server::wire::{Format, Order, Wish};
use arcade_store::Name;

use super::setup::Opponents;
use super::{Menu, Page, complaint_of};
use crate::commands::FrontEnd;
use crate::online::{Address, Remote, qr_code};
use crate::output::say;
use crate::{terminal, tui};

const BOT_COUNTS: [usize; 6] = [0, 1, 2, 3, 7, 15];

impl Menu<'_> {
    /// Serves on the local network until the host goes back to the main menu.
    pub(super) fn host(&mut self) -> Result<()> {
        let Some(name) = self.player()? else {
            return Ok(());
        };
        let mut config = Config::default();
        config.bind.set_ip(Ipv4Addr::UNSPECIFIED.into());
        config.log = terminal::remark;
        let server = self.context.start_server(config.clone()).or_else(|_| {
            config.bind.set_port(0);
            self.context.start_server(config)
        })?;
        let (url, address) = (server.url().to_owned(), server.local_url().parse()?);
        let _server = terminal::KeptUntilExit::new(server);
        let invitation = format!("Others on this network open {url} in a browser, or choose Join.");
        match self.context.front_end {
            FrontEnd::FullScreen => tui::show_link("You are hosting", &invitation, &url)?,
            _ => say(&format!("{invitation}\n{}", qr_code(&url).join("\n")))?,
        }
        self.offer_server(
            &format!("Hosting at {url}"),
            "Stop hosting",
            &address,
            &name,
        )
    }

    pub(super) fn join(&mut self) -> Result<()> {
        let mut page = Page::new("Join");
        page.notes
            .push("Paste a link, or type a server's address. An empty line goes back.".into());
        let Some(line) = self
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
        let Some(name) = invited.map_or_else(|| self.player(), |name| Ok(Some(name)))? else {
            return Ok(());
        };
        match address.room.clone() {
            Some(id) => self.visit(&address, &name, Wish::Room { id, watch: false }),
            None => self.offer_server(&format!("At {}", address.host), "Back", &address, &name),
        }
    }

    fn offer_server(&self, title: &str, exit: &str, address: &Address, name: &Name) -> Result<()> {
        let mut page = Page::new(title);
        page.notes.push("Pick a game.".to_owned());
        for it in self.context.cabinets {
            page.add(it.info().title, it.info().description);
        }
        page.add(exit, "");
        while let Some(index) = self
            .prompter
            .pick(&page)?
            .filter(|&it| it < self.context.cabinets.len())
        {
            let order = self.ask_order(self.context.cabinets[index])?;
            let played = order.map_or(Ok(()), |order| self.visit(address, name, Wish::Play(order)));
            page.selected = index;
            page.complaint = complaint_of(played)?;
        }
        Ok(())
    }

    fn ask_order(&self, cabinet: Cabinet) -> Result<Option<Order>> {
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
            let Some((.., vs, tournament)) = self.prompter.pick(&page)?.map(|it| modes[it]) else {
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
            let Some(index) = self.prompter.pick(&page)? else {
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
        let Some(wish) = self.ask_wish(cabinet, opponents)? else {
            return Ok(None);
        };
        order.flags = wish.flags;
        order.practice = wish.practice;
        order.vs = order.vs.or(wish.versus);
        Ok(Some(order))
    }

    fn visit(&self, address: &Address, name: &Name, wish: Wish) -> Result<()> {
        let mut remote = Remote::connect(
            &self.context.store,
            address.clone(),
            Some(name.clone()),
            wish,
        )?;
        self.context.attend(&mut remote).map(drop)
    }
}
