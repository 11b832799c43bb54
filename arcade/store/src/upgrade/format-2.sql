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
