-- arcade.db, format 1. Times are milliseconds since 1970, in UTC. A `player` or an `owner` is a name
-- with its letter case and accents folded, so that equal names have equal values.

-- Every match. One that is known only by its result or by a save, or that has been dropped, has no
-- setup and no moves. Its row still says what it has paid, and whether it is practice.
CREATE TABLE matches (
    number         INTEGER PRIMARY KEY,
    id             TEXT NOT NULL UNIQUE,
    game           TEXT NOT NULL,
    practice       INTEGER NOT NULL DEFAULT 0, -- Once set, it stays.
    holder         TEXT,    -- The one window that may change it. On a server, that is a room's id.
    owner          TEXT,    -- With `autosave`, for a match that one window plays.
    autosave       TEXT,    -- The name that `load` takes.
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
CREATE INDEX results ON matches (finished) WHERE finished IS NOT NULL;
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

-- A server's `id`, `address` and `port`.
CREATE TABLE server (id TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- What a server needs to go on after a restart, each as JSON: a tournament's options and entrants,
-- a room's options and match, and a client's place with the answers that it may have missed.
CREATE TABLE tournaments (id TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE rooms (id TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE places (id TEXT PRIMARY KEY, value TEXT NOT NULL);

-- A tournament's options and entrants once it has ended, and those of one at a keyboard until then.
CREATE TABLE past_tournaments (id TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE local_tournaments (id TEXT PRIMARY KEY, value TEXT NOT NULL);
