-- `type` and `name` are an object of TADIR. A LIMU entry also names a part of it, and that part's ADT type.
CREATE TABLE entries_with_parts (
    request TEXT NOT NULL REFERENCES requests ON DELETE CASCADE,
    position INTEGER NOT NULL,
    type TEXT NOT NULL,
    name TEXT NOT NULL,
    locked INTEGER NOT NULL,
    part_type TEXT NOT NULL,
    part_name TEXT NOT NULL,
    part_adt_type TEXT NOT NULL,
    UNIQUE (name, type, request, part_type, part_name)
);
INSERT INTO entries_with_parts SELECT *, '', '', '' FROM entries;
DROP TABLE entries;
ALTER TABLE entries_with_parts RENAME TO entries;
CREATE INDEX entries_by_request ON entries (request, position);

-- The action log of each request and task, in the order of its rows.
CREATE TABLE actions (
    request TEXT NOT NULL REFERENCES requests ON DELETE CASCADE,
    stamp INTEGER NOT NULL,
    text TEXT NOT NULL
);
