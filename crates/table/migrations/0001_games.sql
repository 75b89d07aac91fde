-- SQLite and PostgreSQL both run this. A released migration never changes: its checksum is stored.

-- All but `version` follows from the journal, and is here so that it can be searched.
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    -- The number of rows in the journal. Every change compares and swaps it.
    version BIGINT NOT NULL,
    changed_at BIGINT NOT NULL,
    live BOOLEAN NOT NULL,
    -- What the list of open games shows, while the game is on it.
    listing TEXT,
    -- When any server may make the move that a bot owes.
    bot_due BIGINT
);
CREATE INDEX live_games ON games (changed_at) WHERE live;
CREATE INDEX listed_games ON games (changed_at) WHERE listing IS NOT NULL;
CREATE INDEX due_games ON games (bot_due) WHERE bot_due IS NOT NULL;

CREATE TABLE journal (
    game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    number BIGINT NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (game, number)
);

-- Each game's latest position between actions, from which it goes on if its journal no longer replays.
CREATE TABLE positions (
    game TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    position TEXT NOT NULL
);
