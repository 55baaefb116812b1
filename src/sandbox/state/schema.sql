-- The last stamp that was handed out.
CREATE TABLE clock (stamp INTEGER NOT NULL);
INSERT INTO clock VALUES (0);

-- A package lies in itself, and its parent is its superpackage. A function group is the parent of its parts.
CREATE TABLE objects (
    id INTEGER PRIMARY KEY,
    type TEXT NOT NULL,
    name TEXT NOT NULL,
    parent TEXT NOT NULL,
    package TEXT NOT NULL,
    description TEXT NOT NULL,
    author TEXT NOT NULL,
    language TEXT NOT NULL,
    created INTEGER NOT NULL,
    attributes TEXT NOT NULL,
    UNIQUE (name, type)
);
CREATE INDEX objects_by_package ON objects (package);
CREATE INDEX objects_by_parent ON objects (parent, type);
CREATE INDEX objects_by_type ON objects (type, name);

-- The active text (A) and the draft (I) of each include.
CREATE TABLE sources (
    object INTEGER NOT NULL REFERENCES objects ON DELETE CASCADE,
    include TEXT NOT NULL,
    state TEXT NOT NULL,
    stamp INTEGER NOT NULL,
    author TEXT NOT NULL,
    request TEXT NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (object, include, state)
);
CREATE INDEX drafts_by_author ON sources (author) WHERE state = 'I';

-- The words in all texts of an object, by its id. It may list words that are gone, but lacks none.
CREATE VIRTUAL TABLE words USING fts5 (
    text, content = '', contentless_delete = 1, detail = none, tokenize = "ascii tokenchars '_'"
);

-- Texts that were active once.
CREATE TABLE versions (
    object INTEGER NOT NULL REFERENCES objects ON DELETE CASCADE,
    include TEXT NOT NULL,
    number INTEGER NOT NULL,
    stamp INTEGER NOT NULL,
    author TEXT NOT NULL,
    request TEXT NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (object, include, number)
);

-- The names that an include has in REPOSRC.
CREATE TABLE programs (
    name TEXT PRIMARY KEY,
    object INTEGER NOT NULL REFERENCES objects ON DELETE CASCADE,
    include TEXT NOT NULL,
    kind TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX programs_by_object ON programs (object, include);

CREATE TABLE locks (
    object INTEGER PRIMARY KEY REFERENCES objects ON DELETE CASCADE,
    handle TEXT NOT NULL,
    user TEXT NOT NULL,
    context TEXT NOT NULL,
    process TEXT NOT NULL
);

-- Transport requests, and their tasks.
CREATE TABLE requests (
    number TEXT PRIMARY KEY,
    parent TEXT NOT NULL,
    function TEXT NOT NULL,
    status TEXT NOT NULL,
    target TEXT NOT NULL,
    owner TEXT NOT NULL,
    text TEXT NOT NULL,
    stamp INTEGER NOT NULL
);

CREATE TABLE entries (
    request TEXT NOT NULL REFERENCES requests ON DELETE CASCADE,
    position INTEGER NOT NULL,
    type TEXT NOT NULL,
    name TEXT NOT NULL,
    locked INTEGER NOT NULL,
    UNIQUE (name, type, request)
);
CREATE INDEX entries_by_request ON entries (request, position);
