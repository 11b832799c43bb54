//! Running jobs. This is the one part of the hub that does I/O, and it holds none of its state.

use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use arcade_game::engine::referee::{FollowUp, Placement, Referee, Window};
use arcade_game::engine::{Cabinet, Command};
use arcade_game::{Refusal, Rng, Seat};
use arcade_store::matches::Open;
use arcade_store::{Error, Store};

use super::checked_request::CheckedRequest;
use super::effect::FOLDER_GONE;
use super::job::{Done, Job, Lane, Opening, Outcome, Refereed, Task};
use super::lists;
use crate::limits::Limits;
use crate::tournament::Tournament;
use crate::wire::Response;

/// After a restart, clocks start this much later. A client tries again every two seconds.
pub const TIME_TO_RETURN: Duration = Duration::from_secs(5);

const NO_SUCH_ROOM: &str = "There is no such room. A room closes when its players leave.";
const DISK_FAILED: &str = "The server can't use its disk for that. Its owner has been told why.";

pub struct Worker {
    cabinets: Vec<Cabinet>,
    store: Store,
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
            store: store.with_quota(limits.quota()),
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
        let Ok(Some(stored)) = self.store.matches().commit_unless_busy(writes) else {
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
                    Err(Error::Refused(refusal)) if must_wait(&refusal) => {
                        return Outcome::Postponed(Task::Open(room, opening));
                    }
                    Err(cause) if cause.is_for_owner() && opening.what.is_stored() => {
                        log.push(cause.to_string());
                        Refereed::Unread
                    }
                    Err(error) => Refereed::Lost(for_client(error, log)),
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
            Task::Files(files) => {
                logged(self.store.saves().update(&files), log);
                Outcome::Nothing
            }
            Task::Recall(visitor, id) => {
                let found = match Tournament::find(&id, &self.store, &self.cabinets) {
                    Ok(Some(tournament)) if tournament.has_ended() => Ok(Box::new(tournament)),
                    Ok(_) => Err(NO_SUCH_ROOM.into()),
                    Err(error) => Err(for_client(error, log)),
                };
                Outcome::Recalled(visitor, found)
            }
            Task::Rating(visitor, name) => {
                let ratings = logged(self.store.points().read(), log);
                Outcome::Rated(
                    visitor,
                    ratings.map(|ratings| ratings.score(&name).unwrap_or(0)),
                )
            }
            Task::List(connection, name, listing) => {
                let refused = |error| Response::Refused {
                    error: for_client(error, log).to_string(),
                };
                Outcome::Listed(
                    connection,
                    lists::answer(&self.store, &self.cabinets, name.as_ref(), listing)
                        .unwrap_or_else(refused),
                )
            }
            Task::Commit(writes) => {
                Outcome::Committed(logged(self.store.matches().commit(&writes), log).ok_or(writes))
            }
            Task::Pay(claims) => {
                let store = &self.store;
                let ratings = logged(store.points().pay(), log);
                let admissions = match &claims[..] {
                    [] => Some(Vec::new()),
                    claims => logged(store.accounts().admit(claims, self.limits.max_names), log),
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
    ) -> Result<Referee, Error> {
        let open = |what: &Open| {
            let window = Window {
                id: room.to_owned(),
                rng: Rng::keyed(opening.key),
                placement: opening.placement,
                claim_after: Duration::from_secs(self.limits.claim_after.into()),
                asks_everything: false,
            };
            let mut what = what.clone();
            if let Open::New(new) = &mut what {
                new.is_hurried = is_hurried;
            }
            let now = if what.is_stored() {
                now + TIME_TO_RETURN
            } else {
                now
            };
            let mut referee = self
                .store
                .matches()
                .open(&self.cabinets, &what, window, now)?;
            if let Open::Save(_) = what {
                referee.tell(Some(referee.own_seat()), referee.introduction());
            }
            Ok(referee)
        };
        let mut referee = match (open(&opening.what), &opening.otherwise) {
            (Err(Error::NoSuchSave(_)), Some(otherwise)) => open(otherwise)?,
            (opened, _) => opened?,
        };
        let shows_points = opening.placement != Placement::Guest || referee.is_only_a_replay();
        if shows_points && let Some(ratings) = logged(self.store.points().read(), log) {
            ratings.hand_to(&mut referee);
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
        let matches = self.store.matches();
        let is_leaving = command == Command::Exit;
        // The hub hears of a lost folder within a second, and no move may slip in before that.
        if !is_leaving && matches.check_in_place().is_err() {
            return Err(FOLDER_GONE.into());
        }
        if is_leaving && let Some(notice) = matches.autosaved(referee) {
            referee.tell(seat, notice);
        }
        let obeyed = matches.obey(referee, seat, command, now);
        obeyed.map_err(|error| for_client(error, log))
    }
}

/// The server's paths are for its owner alone.
fn for_client(error: Error, log: &mut Vec<String>) -> Refusal {
    match error {
        Error::Moved(_) => FOLDER_GONE.into(),
        error if error.is_for_owner() => {
            log.push(error.to_string());
            DISK_FAILED.into()
        }
        error => error.into(),
    }
}

/// The owner is told of a moved folder once, and not with each failure.
fn logged<T>(result: Result<T, Error>, log: &mut Vec<String>) -> Option<T> {
    result.map_err(|error| for_client(error, log)).ok()
}
