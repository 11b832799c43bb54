-- arcade.db, from format 1 to format 2.

ALTER TABLE matches DROP COLUMN counted;

-- Whether every move of it was made on a server. Only such a replay counts toward `--max-replays`.
ALTER TABLE matches ADD COLUMN served INTEGER;
-- A room's id has ten characters, and a keyboard's window has 32.
UPDATE matches SET served = ifnull(length(holder) = 10, 0) WHERE setup NOTNULL;

-- Of a player's endless matches, the one that was played last has the highest. It is no time, since
-- a clock can be set back.
ALTER TABLE matches ADD COLUMN recency INTEGER;
UPDATE matches SET recency = updated WHERE endless AND finished ISNULL;

-- When it last changed. The deviation grows from then on. Bots' rows are no longer used.
ALTER TABLE skills ADD COLUMN played INTEGER;
UPDATE skills SET played = (
    SELECT ended FROM history h JOIN matches ON number = match
    WHERE player = skills.player AND h.game = skills.game AND skill NOTNULL
    ORDER BY h.finished DESC LIMIT 1
);

-- Whether the player has beaten this bot unaided, under standard rules. Of the earlier wins, those
-- without any flag are known to have been so.
ALTER TABLE rivals ADD COLUMN beaten INTEGER NOT NULL DEFAULT 0;
UPDATE rivals SET beaten = EXISTS (
    SELECT 1 FROM history h JOIN matches m ON number = h.match JOIN seats ON seats.match = number
    WHERE h.player = rivals.player AND h.game = rivals.game
        AND bot = rivals.name AND verdict = 'lost' AND flags = '[]' AND NOT practice AND NOT rewound
) WHERE wins > 0 AND unicode(opponent) = 9;

-- The bot that is suggested to each player, and how many matches in a row they have lost to bots.
CREATE TABLE ladders (
    player TEXT,
    game   TEXT,
    bot    TEXT NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;

-- The keys that sign in as anyone. They last until the server stops.
CREATE TABLE owner_keys (sha256 TEXT PRIMARY KEY) WITHOUT ROWID;

-- In a match between people on a server, a bit for each seat whose move it is.
ALTER TABLE matches ADD COLUMN awaited INTEGER;

-- In whose lists each room stands.
CREATE TABLE room_players (
    player     TEXT,
    room       TEXT,
    is_invited INTEGER NOT NULL,
    PRIMARY KEY (player, room)
) WITHOUT ROWID;
CREATE INDEX players_of_rooms ON room_players (room);
INSERT OR IGNORE INTO room_players
    SELECT player, holder, 0 FROM matches JOIN seats ON match = number JOIN rooms ON rooms.id = holder
    WHERE owner ISNULL AND finished ISNULL AND player NOTNULL;

-- What the queries need of a room's text. A deadline is in milliseconds of the server's `uptime`.
ALTER TABLE rooms ADD COLUMN match AS (iif(json_valid(value), value ->> '$.match', NULL));
ALTER TABLE rooms ADD COLUMN deadline AS (iif(json_valid(value), value ->> '$.deadline', NULL));
ALTER TABLE rooms ADD COLUMN is_for_friends
    AS (iif(json_valid(value), value ->> '$.purpose.pair.order.vs' IS 'friend', 0));
CREATE INDEX live_rooms ON rooms (id) WHERE NOT is_for_friends;
CREATE INDEX deadlines ON rooms (deadline) WHERE deadline NOTNULL;

-- A device that knows only a player's old name still signs in with its key.
CREATE TABLE renames (old TEXT PRIMARY KEY, new TEXT NOT NULL, spelling TEXT NOT NULL) WITHOUT ROWID;

-- What the folder's owner has asked its running server to do to a name, and then the answer.
CREATE TABLE orders (id TEXT PRIMARY KEY, value TEXT NOT NULL);

-- From 1. Where it is null, the verdict tells it: 2 for a loss, and else 1.
ALTER TABLE seats ADD COLUMN place INTEGER;

-- What a run for one has ended with. Where that is all, it has no verdict.
ALTER TABLE seats ADD COLUMN score INTEGER;

-- Each player's best run. `rule_set` is the flags of one of the sets that the game offers.
CREATE TABLE scores (
    game     TEXT,
    rule_set TEXT,
    player   TEXT,
    demerit  INTEGER NOT NULL, -- The lowest is first in the table.
    match    INTEGER NOT NULL REFERENCES matches,
    PRIMARY KEY (game, rule_set, player)
) WITHOUT ROWID;
CREATE INDEX best_scores ON scores (game, rule_set, demerit, match);
CREATE INDEX scores_of_matches ON scores (match);

-- What an attempt with a score, or with lines of the game's own, has to tell a friend.
ALTER TABLE dailies ADD COLUMN share TEXT;
