//! Running jobs. This is the one part of the hub that does I/O, and it holds none of its state.

use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use arcade_game::engine::referee::{FollowUp, Placement, Referee, Window};
use arcade_game::engine::{Cabinet, Command};
use arcade_game::{Player, Refusal, Rng, Seat};
use arcade_store::matches::Open;
use arcade_store::{Error, Store, TextTable};
use cpu_time::ThreadTime;

use super::job::{Done, Job, Lane, Opening, Outcome, Recalled, Refereed, Task, Unwritten};
use crate::hub::checked_request::CheckedRequest;
use crate::hub::effect::FOLDER_GONE;
use crate::limits::Limits;
use crate::refusals::NO_SUCH_ROOM;
use crate::{invitations, queries, tournaments};

/// After a restart, clocks start this much later. A client tries again every two seconds.
pub const TIME_TO_RETURN: Duration = Duration::from_secs(5);

pub const GAME_FAILED: &str = "The game has met a fault in its own code, and this match has ended.";
const SERVER_FAILED: &str = "The server has met a fault in its own code. Its owner has been told.";
const DISK_FAILED: &str = "The server can't use its disk for that. Its owner has been told why.";

pub struct Worker {
    cabinets: Vec<Cabinet>,
    store: Store,
    limits: Limits,
}

/// One job while it runs.
struct Shift<'a> {
    worker: &'a Worker,
    now: Instant,
    /// Whether work that takes a search is to be given back.
    is_hurried: bool,
    log: Vec<String>,
}

/// Runs code that may panic. The error is a sentence for the server's owner.
pub fn guarded<T>(code: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(code)).map_err(|panic| {
        let made = panic.downcast_ref::<String>().map(String::as_str);
        let cause = made.or(panic.downcast_ref::<&str>().copied());
        let cause = cause.unwrap_or("no cause is known");
        format!("The server has met a fault in its own code, and goes on: {cause}")
    })
}

impl Worker {
    pub fn new(cabinets: Vec<Cabinet>, store: Store, limits: Limits) -> Self {
        Self {
            cabinets,
            store: store.with_quota(limits.quota()),
            limits,
        }
    }

    /// Every job has an outcome, even one that panics.
    pub fn run(&self, job: Job, now: Instant) -> Done {
        // Time spent waiting for a core or the disk is nobody's work.
        let is_charged = matches!(job.lane, Lane::Quick | Lane::Searches);
        let started = is_charged.then(ThreadTime::now);
        let mut shift = Shift {
            worker: self,
            now,
            is_hurried: job.lane != Lane::Searches,
            log: Vec::new(),
        };
        let outcome = shift.perform(job.task).unwrap_or_else(|task| {
            let mut search = Job::new(Lane::Searches, job.payer.clone(), *task);
            search.asker = job.asker;
            Outcome::Postponed(Box::new(search))
        });
        Done {
            lane: job.lane,
            payer: job.payer,
            took: started.map_or(Duration::ZERO, |started| started.elapsed()),
            log: shift.log,
            outcome,
        }
    }

    /// Runs a commit, unless that would have to wait. Then, or for other work, the job comes back.
    pub fn commit_at_once(&self, job: Job) -> Result<Done, Box<Job>> {
        let Task::Commit(writes) = &job.task else {
            return Err(job.into());
        };
        let committed = guarded(|| self.store.matches().commit_unless_busy(writes));
        let Ok(Ok(Some(committed))) = committed else {
            return Err(job.into());
        };
        Ok(Done {
            lane: job.lane,
            payer: job.payer,
            took: Duration::ZERO,
            log: Vec::new(),
            outcome: Outcome::Committed(Ok(committed)),
        })
    }
}

impl Shift<'_> {
    /// A task that takes a search comes back, where this job is in a hurry.
    fn perform(&mut self, task: Task) -> Result<Outcome, Box<Task>> {
        let Worker {
            cabinets,
            store,
            limits,
        } = self.worker;
        Ok(match task {
            Task::Check(visitor, name, mut request) => {
                if let Err(refusal) =
                    self.attempt(|| invitations::check(store, limits, &name, &mut request))
                {
                    return Ok(Outcome::Checked(visitor, Err(refusal)));
                }
                let check = || {
                    let cabinet = Cabinet::find(cabinets, &request.game)?;
                    CheckedRequest::check(cabinet, *request.clone(), self.is_hurried)
                };
                match guarded(check).unwrap_or_else(|_| Err(GAME_FAILED.into())) {
                    Err(refusal) if self.must_wait(&refusal) => {
                        return Err(Task::Check(visitor, name, request).into());
                    }
                    checked => Outcome::Checked(visitor, checked.map(Box::new)),
                }
            }
            Task::Open(_, ref opening) if self.is_hurried && self.opens_slowly(&opening.what) => {
                return Err(task.into());
            }
            Task::Open(room, opening) => {
                let refereed = match guarded(|| self.open(&room, &opening)) {
                    Ok(Ok(referee)) => Refereed::Back(Box::new(referee), Ok(None)),
                    Ok(Err(Error::Refused(refusal))) if self.must_wait(&refusal) => {
                        return Err(Task::Open(room, opening).into());
                    }
                    Ok(Err(cause)) if cause.is_for_owner() && opening.what.is_stored() => {
                        self.log.push(cause.to_string());
                        Refereed::Unread
                    }
                    Ok(Err(error)) => Refereed::Lost(self.for_client(error)),
                    Err(_) => Refereed::Lost(GAME_FAILED.into()),
                };
                Outcome::Refereed(room, refereed)
            }
            Task::Play(_, ref referee, _, ref command)
                if self.is_hurried && referee.may_search(command) =>
            {
                return Err(task.into());
            }
            Task::Play(room, mut referee, seat, command) => {
                let refereed = match guarded(|| self.play(&mut referee, seat, command.clone())) {
                    Ok(Err(refusal)) if self.must_wait(&refusal) => {
                        return Err(Task::Play(room, referee, seat, command).into());
                    }
                    Ok(played) => Refereed::Back(referee, played),
                    Err(_) => Refereed::Lost(GAME_FAILED.into()),
                };
                Outcome::Refereed(room, refereed)
            }
            Task::Forfeit(_, ref referee, _)
                if self.is_hurried && referee.players().len() > 2 && referee.has_slow_bot() =>
            {
                return Err(task.into());
            }
            Task::Forfeit(room, referee, out) => Outcome::Refereed(
                room,
                guarded_change(referee, |it| it.forfeit(out, self.now)),
            ),
            Task::Beat(room, referee) => {
                Outcome::Refereed(room, guarded_change(referee, |it| it.beat(self.now)))
            }
            Task::Files(files) => {
                self.attempt(|| store.saves().update(&files)).ok();
                Outcome::Nothing
            }
            Task::Recall(visitor, id, intent) => Outcome::Recalled(
                visitor,
                intent,
                self.attempt(|| recall(id, store, cabinets)),
            ),
            Task::FindOverdue(uptime) => {
                let found = self.attempt(|| store.server().overdue_rooms(uptime));
                Outcome::Overdue(found.ok().flatten())
            }
            Task::Points(visitor, name) => {
                let all = self.attempt(|| store.points().read()).ok();
                Outcome::Points(visitor, all.map(|all| all.score(&name).unwrap_or(0)))
            }
            Task::Ask(connection, company, query, uptime) => {
                let asker = queries::Asker {
                    company: company.as_ref(),
                    uptime: Some(uptime),
                };
                let answer = || queries::answer(store, cabinets, asker, query);
                Outcome::Answered(connection, self.attempt(answer))
            }
            Task::Commit(writes) => {
                Outcome::Committed(match guarded(|| store.matches().commit(&writes)) {
                    Ok(Ok(committed)) => Ok(committed),
                    Ok(Err(error)) => {
                        self.for_client(error);
                        Err(Unwritten::Failed(writes))
                    }
                    Err(panic) => {
                        self.log.push(panic);
                        Err(Unwritten::Panicked(writes))
                    }
                })
            }
            Task::Pay(claims) => {
                let points = self.attempt(|| store.points().pay()).ok();
                let admissions = match &claims[..] {
                    [] => Ok(Vec::new()),
                    claims => self.attempt(|| store.accounts().admit(claims, limits.max_names)),
                };
                self.log.extend(store.take_remarks());
                Outcome::Paid(admissions.ok(), points)
            }
        })
    }

    fn must_wait(&self, refusal: &Refusal) -> bool {
        self.is_hurried && refusal.is_undecided()
    }

    /// Whether bots play the whole match, or its first move takes a search.
    fn opens_slowly(&self, what: &Open) -> bool {
        let Open::New(new) = what else {
            return false;
        };
        let cabinet = Cabinet::find(&self.worker.cabinets, &new.game);
        // At a table, any seat may have the first move.
        let starters = if new.players.len() > 2 {
            &new.players[..]
        } else {
            &new.players[..1]
        };
        new.players.iter().all(Player::is_bot)
            || cabinet.is_ok_and(|cabinet| starters.iter().any(|player| cabinet.is_slow(player)))
    }

    fn open(&mut self, room: &str, opening: &Opening) -> Result<Referee, Error> {
        let mut referee = match (
            self.open_one(room, opening, &opening.what),
            &opening.otherwise,
        ) {
            (Err(Error::NoSuchSave(_)), Some(otherwise)) => {
                self.open_one(room, opening, otherwise)?
            }
            (opened, _) => opened?,
        };
        let store = &self.worker.store;
        let shows_points = opening.placement != Placement::Guest || referee.is_only_a_replay();
        if shows_points && let Ok(points) = self.attempt(|| store.points().read()) {
            points.hand_to(&mut referee);
        }
        Ok(referee)
    }

    fn open_one(&self, room: &str, opening: &Opening, what: &Open) -> Result<Referee, Error> {
        let Worker {
            cabinets,
            store,
            limits,
        } = self.worker;
        let window = Window {
            id: room.to_owned(),
            rng: Rng::keyed(opening.key),
            placement: opening.placement,
            claim_after: Duration::from_secs(limits.claim_after.into()),
            asks_everything: false,
        };
        let mut what = what.clone();
        if let Open::New(new) = &mut what {
            new.is_hurried = self.is_hurried;
        }
        let clocks_start = match what.is_stored() {
            true => self.now + TIME_TO_RETURN,
            false => self.now,
        };
        let mut referee = store
            .matches()
            .open(cabinets, &what, window, clocks_start)?;
        if let Open::Save(_) = what {
            referee.tell(Some(referee.seat_at_hand()), referee.introduction());
        }
        Ok(referee)
    }

    fn play(
        &mut self,
        referee: &mut Referee,
        seat: Option<Seat>,
        command: Command,
    ) -> Result<Option<FollowUp>, Refusal> {
        let matches = self.worker.store.matches();
        let is_leaving = command == Command::Exit;
        // The hub hears of a lost folder within a second, and no move may slip in before that.
        if !is_leaving && matches.check_in_place().is_err() {
            return Err(FOLDER_GONE.into());
        }
        if is_leaving && let Some(notice) = matches.autosaved(referee) {
            referee.tell(seat, notice);
        }
        referee.set_hurried(self.is_hurried);
        let obeyed = matches.obey(referee, seat, command, self.now);
        obeyed.map_err(|error| self.for_client(error))
    }

    /// Runs the server's own code, and tells its owner of a failure or a panic.
    fn attempt<T>(&mut self, code: impl FnOnce() -> Result<T, Error>) -> Result<T, Refusal> {
        match guarded(code) {
            Ok(result) => result.map_err(|error| self.for_client(error)),
            Err(panic) => {
                self.log.push(panic);
                Err(SERVER_FAILED.into())
            }
        }
    }

    /// The server's paths are for its owner alone, who is told of a moved folder only once.
    fn for_client(&mut self, error: Error) -> Refusal {
        match error {
            Error::Moved(_) => FOLDER_GONE.into(),
            error if error.is_for_owner() => {
                self.log.push(error.to_string());
                DISK_FAILED.into()
            }
            error => error.into(),
        }
    }
}

fn recall(id: String, store: &Store, cabinets: &[Cabinet]) -> Result<Recalled, Error> {
    if let Some(text) = store.server().row(TextTable::Rooms, &id)? {
        return Ok(Recalled::Room(id, text));
    }
    let ended = tournaments::find(&id, store, cabinets)?.filter(|found| found.has_ended());
    Ok(Recalled::Tournament(Box::new(ended.ok_or(NO_SUCH_ROOM)?)))
}

fn guarded_change(mut referee: Box<Referee>, change: impl FnOnce(&mut Referee)) -> Refereed {
    match guarded(|| change(&mut referee)) {
        Ok(()) => Refereed::Back(referee, Ok(None)),
        Err(_) => Refereed::Lost(GAME_FAILED.into()),
    }
}
