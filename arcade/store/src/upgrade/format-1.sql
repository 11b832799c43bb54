-- arcade.db, format 1. Times are milliseconds since 1970, in UTC. A `player` or an `owner` is a name
-- with its letter case and accents folded, so that equal names have equal values.

-- Every match. One that is known only by its result or by a save, or that has been dropped, has no
-- setup and no moves. Its row still says what it has paid, and whether it is practice.
CREATE TABLE matches (
    number         INTEGER PRIMARY KEY,
    id             TEXT NOT NULL UNIQUE,
    game           TEXT NOT NULL,
    practice       INTEGER NOT NULL DEFAULT 0, -- Once set, it stays.
    rewound        INTEGER NOT NULL DEFAULT 0, -- It has gone back to an earlier save.
    counted        INTEGER NOT NULL DEFAULT 0, -- It has changed its players' skill.
    holder         TEXT,    -- The one window that may change it. On a server, that is a room's id.
    owner          TEXT,    -- For a match that one window plays.
    autosave       TEXT,    -- The name that `load` takes. A tournament's match has none.
    -- These are the fields of a save.
    game_format    INTEGER,
    seed           INTEGER,
    flags          TEXT,
    practice_asked INTEGER,
    endless        INTEGER NOT NULL DEFAULT 0,
    setup          INTEGER REFERENCES setups,
    opening        TEXT,
    position       INTEGER,
    progress       TEXT,
    started        INTEGER,
    updated        INTEGER,
    -- These are set at its end. A result from release 1 has no `ended` and no `ending`.
    finished       INTEGER, -- Counts the results, from the oldest.
    ended          INTEGER,
    ending         TEXT,    -- played, resigned, forfeited, abandoned, called off or fault.
    tournament     TEXT     -- JSON: its tournament's `id`, the `entrants` and what they `carried` on.
);
CREATE INDEX unfinished ON matches (owner) WHERE finished IS NULL AND setup IS NOT NULL;
CREATE INDEX spent ON matches (owner) WHERE endless AND finished NOTNULL AND setup NOTNULL;
CREATE INDEX results ON matches (finished) WHERE finished IS NOT NULL;
CREATE INDEX results_by_game ON matches (game, finished) WHERE finished IS NOT NULL;
CREATE INDEX autosaves ON matches (autosave) WHERE autosave IS NOT NULL;
CREATE INDEX uses_of_setups ON matches (setup) WHERE setup IS NOT NULL;
CREATE INDEX tournament_results ON matches (json_extract(tournament, '$.id'), finished)
    WHERE tournament IS NOT NULL;

CREATE TABLE seats (
    match   INTEGER REFERENCES matches,
    seat    INTEGER,
    name    TEXT NOT NULL,
    bot     TEXT,
    player  TEXT,                       -- Null for a bot.
    paid    INTEGER NOT NULL DEFAULT 0, -- Its best running total so far. Only more than this pays.
    points  INTEGER,                    -- With `verdict`, the result.
    verdict TEXT,
    PRIMARY KEY (match, seat)
) WITHOUT ROWID;

-- Those from `position` on have been taken back, and can be redone.
CREATE TABLE moves (
    match  INTEGER REFERENCES matches,
    number INTEGER,
    json   TEXT NOT NULL, -- As a line of a save.
    PRIMARY KEY (match, number)
) WITHOUT ROWID;

-- Equal setups are stored once, since one may hold thousands of words.
CREATE TABLE setups (
    number INTEGER PRIMARY KEY,
    sha256 BLOB NOT NULL UNIQUE,
    json   TEXT NOT NULL
);

-- Each player's rated results, added up, so that the leaderboard reads none of them.
CREATE TABLE tallies (
    player TEXT,
    game   TEXT,
    wins   INTEGER NOT NULL,
    ties   INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;

-- Each person's finished matches. A match's moves go once nobody keeps its replay.
CREATE TABLE history (
    player     TEXT,
    finished   INTEGER,
    match      INTEGER NOT NULL REFERENCES matches,
    game       TEXT NOT NULL,
    has_replay INTEGER NOT NULL,
    skill      REAL, -- Their rating after it, where it has counted.
    PRIMARY KEY (player, finished)
) WITHOUT ROWID;
CREATE INDEX history_by_game ON history (player, game, finished);
CREATE INDEX charts ON history (player, game, finished) WHERE skill NOTNULL;
CREATE INDEX replays ON history (player, finished) WHERE has_replay;

-- Glicko-2. Here and in `rivals`, a bot goes by its name after a tab, which no person's can hold.
CREATE TABLE skills (
    player     TEXT,
    game       TEXT,
    rating     REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;

-- Each person's rated results against each opponent, added up.
CREATE TABLE rivals (
    player   TEXT,
    opponent TEXT,
    game     TEXT,
    name     TEXT NOT NULL,
    latest   INTEGER NOT NULL, -- The `finished` of their last match.
    wins     INTEGER NOT NULL,
    ties     INTEGER NOT NULL,
    losses   INTEGER NOT NULL,
    PRIMARY KEY (player, opponent, game)
) WITHOUT ROWID;
CREATE INDEX latest_rivals ON rivals (player, latest);

-- Each player's first attempt at a daily challenge. `day` counts from 1970.
CREATE TABLE dailies (
    player    TEXT,
    game      TEXT,
    day       INTEGER,
    is_served INTEGER, -- A server's match of the day is not the keyboard's.
    match     INTEGER NOT NULL UNIQUE REFERENCES matches,
    title     TEXT NOT NULL,
    -- These are set at its end, unless it has become practice.
    verdict   TEXT,
    tries     TEXT,    -- A 1 for each that went well, and a 0 for each other.
    demerit   INTEGER, -- The lowest is first in the day's table.
    PRIMARY KEY (player, game, day, is_served)
) WITHOUT ROWID;
CREATE INDEX days ON dailies (game, day, is_served, demerit) WHERE demerit IS NOT NULL;

CREATE TABLE payments (
    number INTEGER PRIMARY KEY,
    match  INTEGER REFERENCES matches,
    name   TEXT NOT NULL,
    points INTEGER NOT NULL,
    draft  INTEGER -- The draft of rating.txt that took it in. Null while it is owed.
);
CREATE INDEX owed ON payments (number) WHERE draft IS NULL;

-- The saves that release 1 left. They tell what it paid for a match, and whether that was practice.
CREATE TABLE old_saves (
    match_id TEXT,
    name     TEXT,
    PRIMARY KEY (match_id, name)
) WITHOUT ROWID;

CREATE TABLE keys (
    player  TEXT,
    sha256  TEXT,
    address TEXT, -- Where the name was claimed from. An invitation has none.
    PRIMARY KEY (player, sha256)
) WITHOUT ROWID;
CREATE INDEX claims ON keys (address);

-- What a player is told at their next sign-in, such as a match that they lost while away.
CREATE TABLE messages (number INTEGER PRIMARY KEY, player TEXT NOT NULL, text TEXT NOT NULL);
CREATE INDEX inboxes ON messages (player);

-- A server's `id`, `address` and `port`, and the secret of its `daily` matches.
CREATE TABLE server (id TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- What a server needs to go on after a restart, each as JSON: a tournament's options and entrants,
-- a room's options and match, and a client's place with the answers that it may have missed.
CREATE TABLE tournaments (id TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE rooms (id TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE places (id TEXT PRIMARY KEY, value TEXT NOT NULL);

-- A tournament's options and entrants once it has ended, and those of one at a keyboard until then.
CREATE TABLE past_tournaments (id TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE local_tournaments (id TEXT PRIMARY KEY, value TEXT NOT NULL);
