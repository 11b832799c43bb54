//! What people can tell a tournament, and who may.

use arcade_game::Refusal;
use arcade_game::engine::{Command, Notice};
use arcade_game::text::quoted;
use arcade_store::Name;

use crate::bracket::Bracket;
use crate::pairing::Pairing;
use crate::rules::Tournament;
use crate::sheet::Phase;

const SCORING: &str = "A win counts 1 and a tie a half, unless the game ranks by its points. Those \
    who are level are parted by the matches between them, and in Swiss by their opponents' scores. A \
    bye pays nothing, and counts as a win in Swiss alone. A tied knockout match is replayed up to \
    three times, and then drawn by lot. Where points count, a walkover counts as much as the best win.";
const CONFIRM_WITHDRAWAL: &str =
    "That gives up your remaining matches. Type !withdraw yes to go on.";

/// What one person is to a tournament.
#[derive(Default)]
pub struct Role {
    /// Their place among the entrants.
    pub entrant: Option<usize>,
    /// Whether they have opened it.
    pub is_organiser: bool,
    /// The name of someone who only looks on so far.
    pub guest: Option<Name>,
}

/// What an accepted command has done. All but a question change what has to be stored.
pub enum Effect {
    /// It has to be confirmed first.
    Asked(Notice),
    /// The first round is open.
    Started(Notice),
    /// It has been paused, or resumed.
    Paced,
    /// A result has been replaced. Everyone is to be told.
    Corrected(Notice),
    /// Its open matches count for nobody.
    Cancelled,
    /// This entrant has given up. Before the start, those after them have moved up.
    Withdrew(usize),
    /// The organiser has taken this entrant out, with the same result.
    Removed(usize),
}

/// Obeys `!withdraw`, or one of the organiser's commands. A refused one changes nothing.
pub fn obey(
    tournament: &mut Tournament,
    role: &Role,
    command: &Command,
) -> Result<Effect, Refusal> {
    match command {
        Command::Withdraw(is_sure) => {
            let entrant = playing(tournament, role).ok_or("You are not in the tournament.")?;
            if !is_sure {
                return Ok(Effect::Asked(Notice::new("confirm", CONFIRM_WITHDRAWAL)));
            }
            tournament.take_out(entrant, false);
            Ok(Effect::Withdrew(entrant))
        }
        _ if !command.is_for_tournament() => Err("You are not in a match now.".into()),
        // The last round stays the present one.
        Command::Correct(line) if role.is_organiser && !tournament.facts().cancelled => {
            correct(tournament, line).map(Effect::Corrected)
        }
        _ if tournament.has_ended() => Err("The tournament has ended.".into()),
        _ if !role.is_organiser => {
            let organiser = &tournament.facts().organiser;
            Err(format!("Only its organiser, {organiser}, can do that.").into())
        }
        Command::Start => {
            tournament.start()?;
            let notice = Notice::new("start", "The tournament starts.");
            Ok(Effect::Started(notice))
        }
        Command::Remove(name) => {
            let entrant = entrant_called(tournament, name)?;
            let facts = tournament.facts();
            if facts.started && facts.entrants[entrant].is_bot() {
                return Err("A bot can be removed only before the start.".into());
            }
            tournament.take_out(entrant, true);
            Ok(Effect::Removed(entrant))
        }
        Command::Cancel => {
            tournament.cancel();
            Ok(Effect::Cancelled)
        }
        Command::Pause | Command::Resume => {
            tournament.set_paused(*command == Command::Pause)?;
            Ok(Effect::Paced)
        }
        _ => Err("That command means nothing here.".into()),
    }
}

/// The commands that someone on a server can give now.
pub fn offered(tournament: &Tournament, role: &Role, is_any_match_on: bool) -> Vec<String> {
    let phase = tournament.phase();
    let may_enter = role.guest.as_ref().is_some_and(|name| {
        tournament.entrant_named(name).is_none() && tournament.check_entry(name).is_ok()
    });
    let is_in_charge = role.is_organiser && !tournament.has_ended();
    let mut pairings = tournament.bracket.iter().flat_map(Bracket::pairings);
    let has_result = pairings.any(|pairing| pairing.pair().is_some() && pairing.due().is_none());
    let commands = [
        ("!start", is_in_charge && phase == Phase::Open),
        ("!pause", is_in_charge && phase == Phase::Playing),
        ("!resume", is_in_charge && phase == Phase::Paused),
        (
            "!correct",
            role.is_organiser && has_result && phase != Phase::Cancelled,
        ),
        ("!remove", is_in_charge),
        ("!cancel", is_in_charge),
        ("!enter", may_enter),
        ("!watch", is_any_match_on),
        ("!withdraw", playing(tournament, role).is_some()),
    ];
    let offered = commands.into_iter().filter(|&(_, is_offered)| is_offered);
    offered.map(|(line, _)| line.to_owned()).collect()
}

/// The entrant with a name that someone has typed, unless they are out.
pub fn entrant_called(tournament: &Tournament, typed: &str) -> Result<usize, Refusal> {
    let name = typed.parse().ok();
    let entrant = name.and_then(|name| tournament.entrant_named(&name));
    let entrant = entrant.filter(|&entrant| !tournament.is_out(entrant));
    entrant.ok_or_else(|| format!("No entrant is called {}.", quoted(typed)).into())
}

/// The answer to `!help` on a server.
pub fn help_on_a_server(is_league: bool) -> Notice {
    let pace = match is_league {
        true => {
            "Your match of each round waits in your list, and only its clock can end it for you."
        }
        false => {
            "Your matches start by themselves. Running out of time, or leaving a match, forfeits it."
        }
    };
    let text = format!(
        "{pace} What you hold carries from one match to the next.\n{SCORING}\n\
        \nCommands:\
        \n  !watch NAME         watch a match; !watch alone shows the standings\
        \n  !play               go to your own match\
        \n  !enter              enter the tournament\
        \n  !withdraw           give up your remaining matches\
        \n  !exit               leave, and stay in the tournament\
        \n\nThe organiser's, also during a match:\
        \n  !start, !pause, !resume, !cancel\
        \n  !remove NAME        take an entrant out\
        \n  !correct NAME won   change a result of this round; also tied or lost"
    );
    Notice::new("help", text)
}

/// The answer to `!help` at a keyboard.
pub fn help_at_a_keyboard() -> Notice {
    let text = format!(
        "The matches are played here one after the other, and what you hold carries from one to \
         the next. Press Enter to go on to the next one.\n{SCORING}\n\
         \nCommands:\
         \n  !cancel   end the tournament for good\
         \n  !exit     leave, and go on with it another time"
    );
    Notice::new("help", text)
}

fn playing(tournament: &Tournament, role: &Role) -> Option<usize> {
    role.entrant
        .filter(|&entrant| !tournament.is_out(entrant) && !tournament.has_ended())
}

/// Obeys `!correct NAME won`, or `tied` or `lost`.
fn correct(tournament: &mut Tournament, line: &str) -> Result<Notice, Refusal> {
    let usage = "Give a name and how their match has ended, as in !correct Ada won. It also takes tied and lost.";
    let (name, verdict) = line.rsplit_once(' ').ok_or(usage)?;
    let named = name
        .parse()
        .ok()
        .and_then(|name| tournament.entrant_named(&name));
    let named = named.ok_or_else(|| format!("No entrant is called {}.", quoted(name)))?;
    let pairings = tournament.bracket.iter().flat_map(Bracket::pairings);
    let pair = pairings
        .filter_map(Pairing::pair)
        .find(|pair| pair.contains(&named));
    let [first, second] = pair.ok_or("They have no match in this round.")?;
    let other = if first == named { second } else { first };
    let (entrants, verb) = match &*verdict.to_lowercase() {
        "won" | "wins" | "win" => ([named, other], "beat"),
        "lost" | "loses" | "loss" => ([other, named], "beat"),
        "tied" | "ties" | "tie" | "draw" => ([named, other], "tied with"),
        _ => return Err(usage.into()),
    };
    tournament.correct(entrants[0], verb != "beat")?;
    let [one, other] = entrants.map(|entrant| &tournament.facts().entrants[entrant].name);
    let text = format!("The organiser has corrected a result: {one} {verb} {other}.");
    Ok(Notice::new("corrected", text))
}
