//! Starting a game: with its defaults, a suggestion or options of the player's own.

use anyhow::Result;
use arcade_game::engine::{Cabinet, Summary};
use arcade_server::wire::{Answer, Destination, MatchRequest, Query};
use arcade_store::{Attempt, Daily, Name, SaveInfo, Suggestion};

use super::options::{Opponents, fill_in, request_with};
use super::page::Page;
use super::state::Menu;
use super::{scores, table, tournaments};
use crate::players::{GUEST, HUMAN};
use crate::source::{Folder, Source};
use crate::tables::past;

/// A row of a game's page.
#[derive(Clone)]
enum Entry<'a> {
    Match(Box<MatchRequest>),
    Options,
    Tournament,
    Daily(&'a Daily),
    Scores,
}

/// What can be done about a challenge that has been attempted.
#[derive(Clone, Copy)]
enum AfterDaily {
    Results,
    Again,
}

/// How the player stands at a game, in this folder or on a server.
#[derive(Default)]
struct Standing {
    suggestion: Option<Suggestion>,
    daily: Option<Daily>,
}

impl Standing {
    /// A game can be played without this, so a failure leaves it empty.
    fn at(game: &str, source: &mut dyn Source) -> Self {
        let Ok(Answer::Today {
            dailies,
            suggestions,
        }) = source.ask(Query::Today)
        else {
            return Self::default();
        };
        Self {
            suggestion: suggestions.into_iter().find(|one| one.game == game),
            daily: dailies.into_iter().find(|one| one.game == game),
        }
    }

    fn with_record(&self, bot: &str, remark: &str) -> String {
        let mut records = self.suggestion.iter().flat_map(|one| &one.records);
        match records.find(|record| record.name == bot) {
            Some(record) => format!("{remark} [{}]", past::record_against(record)),
            None => remark.to_owned(),
        }
    }
}

/// Starts a game at this keyboard.
pub fn offer_game(menu: &mut Menu, cabinet: Cabinet) -> Result<()> {
    let Some(mut request) =
        ask_request(menu, cabinet, Opponents::AtThisKeyboard, &mut menu.folder())?
    else {
        return Ok(());
    };
    let Some(people) = ask_people(menu, cabinet, &mut request)? else {
        return Ok(());
    };
    let left_open = left_open(menu, cabinet, &people[0]);
    let mut folder = Folder::new(menu.context, people);
    match left_open {
        Some(save) => folder.resume(&save.path).map(drop),
        None => folder.enter(&Destination::Play(request)).map(drop),
    }
}

pub fn offer_daily(menu: &mut Menu, daily: &Daily) -> Result<()> {
    if wants_to_play(menu, daily)? && menu.player()?.is_some() {
        menu.folder()
            .enter(&Destination::Play(MatchRequest::daily(&daily.game)))?;
    }
    Ok(())
}

pub fn ask_request(
    menu: &Menu,
    cabinet: Cabinet,
    opponents: Opponents,
    source: &mut dyn Source,
) -> Result<Option<MatchRequest>> {
    let info = cabinet.info();
    let standing = &match opponents {
        Opponents::Settled => Standing::default(),
        _ => Standing::at(info.id, source),
    };
    let usual = request_with(cabinet, info.preferred);
    if cabinet.form().is_empty() && opponents.of(&cabinet).is_empty() && info.better.is_none() {
        return Ok(Some(usual));
    }
    let mut page = game_page(cabinet, opponents, standing);
    while let Some(entry) = page.pick(menu.prompter)? {
        let request = match entry {
            Entry::Match(request) => Some(*request),
            Entry::Options => fill_in(menu, cabinet, opponents, &usual.flags)?,
            Entry::Tournament => tournaments::ask_request(menu, cabinet, false)?,
            Entry::Scores => scores::offer(menu, cabinet, source).map(|()| None)?,
            Entry::Daily(daily) => {
                wants_to_play(menu, daily)?.then(|| MatchRequest::daily(info.id))
            }
        };
        if request.is_some() {
            return Ok(request);
        }
    }
    Ok(None)
}

fn game_page(cabinet: Cabinet, opponents: Opponents, standing: &Standing) -> Page<Entry<'_>> {
    let info = cabinet.info();
    let others = opponents.of(&cabinet);
    let entry = |flags, versus: Option<&str>| {
        let mut request = request_with(cabinet, flags);
        request.vs = versus.map(str::to_owned);
        Entry::Match(Box::new(request))
    };
    let mut page = Page::new(info.title);
    page.notes.push(info.description.to_owned());
    // A game that is usually played alone has no opponent unless one is picked.
    let usual = others
        .first()
        .filter(|_| info.seats > 1)
        .map(|(bot, _)| standing.with_record(bot, &format!("against the computer ({bot})")));
    let named_already = usize::from(usual.is_some());
    page.add(
        entry(info.preferred, None),
        "Play",
        usual.unwrap_or_default(),
    );
    for (label, flags) in info.suggestions {
        let (label, remark) = label.split_once(": ").unwrap_or((label, ""));
        page.add(entry(flags, None), label, remark);
    }
    for &(name, remark) in others.iter().skip(named_already) {
        let entry = entry(info.preferred, Some(name));
        match name {
            HUMAN if info.most_seats > 2 => page.add(entry, "Several players", remark),
            HUMAN => page.add(entry, "Two players", remark),
            bot => page.add(
                entry,
                format!("Against {bot}"),
                standing.with_record(bot, remark),
            ),
        }
    }
    if let Some(Suggestion { bot, .. }) = &standing.suggestion {
        page.notes.push(format!("Next opponent: {bot}"));
        page.select(
            |entry| matches!(entry, Entry::Match(request) if request.vs.as_ref() == Some(bot)),
        );
    }
    page.add(Entry::Options, "Choose the options", "");
    if opponents == Opponents::AtThisKeyboard && info.is_for(2) {
        page.add(
            Entry::Tournament,
            "Tournament",
            "against bots, or among several at this keyboard",
        );
    }
    if let Some(daily) = &standing.daily {
        page.add(
            Entry::Daily(daily),
            "Today's challenge",
            past::attempt(daily),
        );
    }
    if info.better.is_some() && opponents != Opponents::Settled {
        page.add(Entry::Scores, "High scores", "");
    }
    page.add_back("Back");
    page
}

/// Whoever has had their attempt is shown how it went, and asked before they play it again.
fn wants_to_play(menu: &Menu, daily: &Daily) -> Result<bool> {
    if daily.attempt != Attempt::Over {
        return Ok(true);
    }
    let mut page = Page::new("Today's challenge");
    page.add(
        AfterDaily::Results,
        "Results",
        "Your lines for a friend, and the day's table.",
    );
    page.add(AfterDaily::Again, "Play it again", "as practice");
    page.add_back("Back");
    loop {
        match page.pick(menu.prompter)? {
            Some(AfterDaily::Results) => {
                let mut parts = Vec::from_iter(daily.summary.clone());
                parts.extend([past::table_of_the_day(daily), past::next_daily(daily)]);
                menu.show(&page.title, &parts.join("\n\n"))?;
            }
            Some(AfterDaily::Again) => return Ok(true),
            None => return Ok(false),
        }
    }
}

/// At least one name. `None` if the player goes back instead.
fn ask_people(
    menu: &mut Menu,
    cabinet: Cabinet,
    request: &mut MatchRequest,
) -> Result<Option<Vec<Name>>> {
    let is_tournament = request.tournament.is_some();
    let first = match cabinet.info().rated || request.daily || is_tournament {
        true => menu.player()?,
        false => menu.player.clone().or(GUEST.parse().ok()),
    };
    first.map_or(Ok(None), |first| {
        table::ask_people(menu, cabinet, request, first)
    })
}

/// A calculator has no result to start afresh for, so it is as it was left.
fn left_open(menu: &Menu, cabinet: Cabinet, player: &Name) -> Option<SaveInfo> {
    let info = cabinet.info();
    if info.rated || !cabinet.form().is_empty() {
        return None;
    }
    let is_endless =
        |summary: &Summary| summary.endless && !summary.over && summary.game == info.id;
    let mut saves = menu
        .context
        .store
        .saves()
        .of(&player.clone().into())
        .into_iter();
    saves.find(|save| save.is_autosave() && save.summary.as_ref().is_ok_and(is_endless))
}
