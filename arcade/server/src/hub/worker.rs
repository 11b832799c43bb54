//! Running jobs. This is the one part of the hub that does I/O, and it holds none of its state.

use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use arcade_game::engine::referee::{FollowUp, Referee, Setting};
use arcade_game::engine::{Cabinet, Command, Notice};
use arcade_game::{Refusal, Rng, Seat, Venue};
use arcade_store::Store;
use arcade_store::hosting::{self, Fault, Storage};

use super::checked_request::CheckedRequest;
use super::job::{Done, Job, Lane, NewMatch, Opening, Outcome, Refereed, Source, Task};
use super::lists::{self, no_such_save};
use crate::limits::Limits;
use crate::tournament::Tournament;
use crate::wire::Response;

/// After a restart, clocks start this much later. A client tries again every two seconds.
pub const TIME_TO_RETURN: Duration = Duration::from_secs(5);

const NO_SUCH_ROOM: &str = "There is no such room. A room closes when its players leave.";
const DISK_FAILED: &str = "The server can't use its disk for that. Its owner has been told why.";

pub struct Worker {
    cabinets: Vec<Cabinet>,
    storage: Storage,
    limits: Limits,
}

/// Runs a game's code. Its panic becomes a refusal.
pub fn guarded<T>(code: impl FnOnce() -> T) -> Result<T, Refusal> {
    let result = panic::catch_unwind(AssertUnwindSafe(code));
    result.map_err(|_| "The game has met a fault in its own code, and this match has ended.".into())
}

impl Worker {
    pub fn new(cabinets: Vec<Cabinet>, store: Store, limits: Limits) -> Self {
        Self {
            cabinets,
            storage: Storage::new(store).keeping_replays(limits.max_replays as usize),
            limits,
        }
    }

    /// A panic in a game is caught, and ends only the match that the job was for.
    pub fn run(&self, job: Job, now: Instant) -> Done {
        let (started, mut log) = (Instant::now(), Vec::new());
        let is_hurried = !matches!(job.lane, Lane::Searches | Lane::Bots);
        let outcome = self.perform(job.task, is_hurried, now, &mut log);
        Done {
            lane: job.lane,
            payer: job.payer,
            took: started.elapsed(),
            log,
            outcome,
        }
    }

    /// Runs a commit, unless that would have to wait. Then, or for other work, the job comes back.
    pub fn commit_at_once(&self, job: Job) -> Result<Done, Box<Job>> {
        let Task::Commit(writes) = &job.task else {
            return Err(job.into());
        };
        let Ok(Some(stored)) = self.storage.commit_unless_busy(writes) else {
            return Err(job.into());
        };
        Ok(Done {
            lane: job.lane,
            payer: None,
            took: Duration::ZERO,
            log: Vec::new(),
            outcome: Outcome::Committed(Ok(stored)),
        })
    }

    fn perform(
        &self,
        task: Task,
        is_hurried: bool,
        now: Instant,
        log: &mut Vec<String>,
    ) -> Outcome {
        let must_wait = |refusal: &Refusal| is_hurried && refusal.is_undecided();
        match task {
            Task::Check(visitor, order) => {
                let cabinet = Cabinet::find(&self.cabinets, &order.game);
                match guarded(|| CheckedRequest::check(cabinet?, *order.clone(), is_hurried))
                    .flatten()
                {
                    Err(refusal) if must_wait(&refusal) => {
                        Outcome::Postponed(Task::Check(visitor, order))
                    }
                    options => Outcome::Checked(visitor, options.map(Box::new)),
                }
            }
            Task::Open(room, opening) => {
                let opened = guarded(|| self.open(&room, &opening, is_hurried, now, log));
                let refereed = match opened.unwrap_or_else(|panic| Err(panic.into())) {
                    Ok(referee) => Refereed::Back(Box::new(referee), Ok(None)),
                    Err(Fault::Refused(refusal)) if must_wait(&refusal) => {
                        return Outcome::Postponed(Task::Open(room, opening));
                    }
                    Err(Fault::Disk(cause)) if matches!(opening.source, Source::Stored(_)) => {
                        log.push(cause.to_string());
                        Refereed::Unread
                    }
                    Err(fault) => Refereed::Lost(for_client(fault, log)),
                };
                Outcome::Refereed(room, refereed)
            }
            Task::Play(room, mut referee, seat, command) => {
                referee.set_hurried(is_hurried);
                match guarded(|| self.play(&mut referee, seat, command.clone(), now, log)) {
                    Ok(Err(refusal)) if must_wait(&refusal) => {
                        Outcome::Postponed(Task::Play(room, referee, seat, command))
                    }
                    Ok(played) => Outcome::Refereed(room, Refereed::Back(referee, played)),
                    Err(panic) => Outcome::Refereed(room, Refereed::Lost(panic)),
                }
            }
            Task::Autosave(room, mut referee) => match guarded(|| self.autosave(&mut referee, log))
            {
                Ok(_) => Outcome::Refereed(room, Refereed::Back(referee, Ok(None))),
                Err(panic) => Outcome::Refereed(room, Refereed::Lost(panic)),
            },
            Task::Recall(visitor, id) => {
                let found = match Tournament::find(&id, &self.storage, &self.cabinets) {
                    Ok(Some(tournament)) if tournament.has_ended() => Ok(Box::new(tournament)),
                    Ok(_) => Err(NO_SUCH_ROOM.into()),
                    Err(fault) => Err(for_client(fault, log)),
                };
                Outcome::Recalled(visitor, found)
            }
            Task::Rating(visitor, name) => {
                let ratings = logged(self.storage.ratings(), log);
                Outcome::Rated(
                    visitor,
                    ratings.map(|ratings| ratings.score(&name).unwrap_or(0)),
                )
            }
            Task::List(connection, name, listing) => {
                let refused = |fault| Response::Refused {
                    error: for_client(fault, log).to_string(),
                };
                Outcome::Listed(
                    connection,
                    lists::answer(&self.storage, &self.cabinets, name.as_ref(), listing)
                        .unwrap_or_else(refused),
                )
            }
            Task::Commit(writes) => {
                Outcome::Committed(logged(self.storage.commit(&writes), log).ok_or(writes))
            }
            Task::Pay(claims) => {
                let store = self.storage.store();
                let ratings = logged(self.storage.pay(), log);
                let admissions = match &claims[..] {
                    [] => Some(Vec::new()),
                    claims => logged(store.admit(claims, self.limits.max_names), log),
                };
                log.extend(store.take_remarks());
                Outcome::Paid(admissions, ratings)
            }
        }
    }

    fn open(
        &self,
        room: &str,
        opening: &Opening,
        is_hurried: bool,
        now: Instant,
        log: &mut Vec<String>,
    ) -> Result<Referee, Fault> {
        let (cabinets, venue) = (&self.cabinets, opening.venue);
        let setting = Setting {
            window: room.to_owned(),
            rng: Rng::keyed(opening.key),
            is_at_keyboard: false,
            is_arranged: venue == Venue::Tournament,
            clock: opening.clock,
            claim_after: Duration::from_secs(self.limits.claim_after.into()),
            ask_everything: false,
            is_anonymous: opening.is_anonymous,
        };
        let start = |new: &NewMatch, setting| {
            let table = hosting::table(new.players.clone(), venue).carrying(new.carried.clone());
            let (cabinet, table) = (
                Cabinet::find(cabinets, &new.game)?,
                table.hurried(is_hurried),
            );
            Referee::start(cabinet, table, new.terms.clone(), setting, now)
        };
        let mut referee = match &opening.source {
            Source::New(new) => {
                let mut referee = start(new, setting)?;
                self.storage.tell_score(&mut referee);
                referee
            }
            Source::Daily { game, player } => {
                self.storage
                    .daily(Cabinet::find(cabinets, game)?, player, venue, setting, now)?
            }
            Source::Finished { id, viewer } => {
                self.storage
                    .replay_finished(cabinets, id, viewer.as_ref(), venue, setting)?
            }
            Source::Stored(id) => {
                self.storage
                    .wake(cabinets, id, venue, setting, now + TIME_TO_RETURN)?
            }
            Source::Save {
                name,
                player,
                replay,
                otherwise,
            } => match (self.storage.own_save(name, player)?, otherwise) {
                (Some(save), _) if *replay => {
                    self.storage.replay(cabinets, &save.path, venue, setting)?
                }
                (Some(save), _) => match self
                    .storage
                    .load(cabinets, &save.path, venue, setting, now)?
                {
                    (_, Some(fault)) => return Err(fault),
                    (mut referee, None) => {
                        referee.tell(Some(referee.own_seat()), referee.introduction());
                        referee
                    }
                },
                (None, Some(new)) => start(new, setting)?,
                (None, None) => return Err(no_such_save(name)),
            },
        };
        if !opening.is_anonymous
            && let Some(ratings) = logged(self.storage.ratings(), log)
        {
            hosting::rate(&mut referee, &ratings);
        }
        Ok(referee)
    }

    fn play(
        &self,
        referee: &mut Referee,
        seat: Option<Seat>,
        command: Command,
        now: Instant,
        log: &mut Vec<String>,
    ) -> Result<Option<FollowUp>, Refusal> {
        let obeyed = self
            .storage
            .obey(referee, seat, command, Some(self.limits.max_saves), now);
        if matches!(obeyed, Ok(Some(FollowUp::Exit)))
            && referee.is_private()
            && let Some(name) = self.autosave(referee, log)
        {
            referee.tell(seat, hosting::autosaved(name));
        }
        obeyed.map_err(|fault| for_client(fault, log))
    }

    fn autosave(&self, referee: &mut Referee, log: &mut Vec<String>) -> Option<String> {
        self.storage.autosave(referee).unwrap_or_else(|fault| {
            let warning = format!("There is no autosave. {}", for_client(fault, log));
            referee.tell(Some(referee.own_seat()), Notice::warning(warning));
            None
        })
    }
}

/// The server's paths are for its owner alone.
fn for_client(fault: Fault, log: &mut Vec<String>) -> Refusal {
    match fault {
        Fault::Refused(refusal) => refusal,
        Fault::Disk(cause) | Fault::Newer(cause) => {
            log.push(cause.to_string());
            DISK_FAILED.into()
        }
    }
}

fn logged<T>(result: Result<T, impl Into<Refusal>>, log: &mut Vec<String>) -> Option<T> {
    result
        .map_err(|fault| log.push(fault.into().to_string()))
        .ok()
}
