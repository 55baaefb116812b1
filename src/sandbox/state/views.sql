-- SAP's own tables, as windows on the real state. They hide the stored tables of the same name.

CREATE TEMP VIEW "data:TADIR" AS
SELECT 'R3TR' AS pgmid, substr(type, 1, 4) AS object, name AS obj_name,
    iif(author = 'SAP', 'SAP', 'SBX') AS srcsystem, author, package AS devclass, '' AS genflag,
    substr(language, 1, 1) AS masterlang, '' AS delflag, strftime('%Y%m%d', created, 'unixepoch') AS created_on
FROM objects
WHERE package <> '' AND type NOT IN ('FUGR/FF', 'FUGR/I') AND NOT (type = 'DEVC/K' AND substr(name, 1, 1) = '$')
UNION ALL
SELECT pgmid, object, obj_name, srcsystem, author, devclass, genflag, masterlang, delflag, created_on
FROM main."data:TADIR"
WHERE NOT EXISTS (SELECT 1 FROM objects WHERE name = obj_name AND package <> '' AND substr(type, 1, 4) = object);

CREATE TEMP VIEW "data:TDEVC" AS
SELECT name AS devclass, iif(substr(name, 1, 1) = '$', '', 'X') AS korrflag, author AS as4user,
    coalesce(attributes ->> 'layer', '') AS pdevclass, coalesce(attributes ->> 'component', '') AS dlvunit,
    parent AS parentcl
FROM objects WHERE type = 'DEVC/K';

CREATE TEMP VIEW "data:TDEVCT" AS
SELECT name AS devclass, substr(language, 1, 1) AS spras, description AS ctext FROM objects WHERE type = 'DEVC/K';

CREATE TEMP VIEW "data:REPOSRC" AS
SELECT programs.name AS progname, state AS r3state, kind AS subc,
    (SELECT author FROM objects WHERE id = object) AS cnam,
    (SELECT strftime('%Y%m%d', created, 'unixepoch') FROM objects WHERE id = object) AS cdat,
    author AS unam, strftime('%Y%m%d', stamp, 'unixepoch') AS udat, strftime('%H%M%S', stamp, 'unixepoch') AS utime
FROM programs CROSS JOIN sources USING (object, include);

CREATE TEMP VIEW "data:TFDIR" AS
SELECT part.name AS funcname, (SELECT name FROM programs WHERE object = pool.id) AS pname,
    format('%02d', part.attributes ->> 'number') AS include, iif(part.attributes ->> 'remote', 'R', '') AS fmode
FROM objects AS part JOIN objects AS pool ON pool.name = part.parent AND pool.type = 'FUGR/F'
WHERE part.type = 'FUGR/FF'
UNION ALL
SELECT funcname, pname, include, fmode FROM main."data:TFDIR"
WHERE funcname NOT IN (SELECT name FROM objects WHERE type = 'FUGR/FF');

CREATE TEMP VIEW "data:E070" AS
SELECT number AS trkorr, function AS trfunction, status AS trstatus, target AS tarsystem,
    iif(function IN ('W', 'Q'), 'CUST', 'SYST') AS korrdev, owner AS as4user,
    strftime('%Y%m%d', stamp, 'unixepoch') AS as4date, strftime('%H%M%S', stamp, 'unixepoch') AS as4time,
    parent AS strkorr
FROM requests;

CREATE TEMP VIEW "data:E07T" AS SELECT number AS trkorr, 'E' AS langu, text AS as4text FROM requests;

CREATE TEMP VIEW "data:E071" AS
SELECT request AS trkorr, format('%06d', position) AS as4pos, iif(part_type = '', 'R3TR', 'LIMU') AS pgmid,
    iif(part_type = '', substr(type, 1, 4), part_type) AS object, iif(part_type = '', name, part_name) AS obj_name,
    '' AS objfunc, iif(locked, 'X', '') AS lockflag
FROM entries;

-- Locks on single messages. They bind only this process, but a change also needs the class's lock, which binds all.
CREATE TEMP TABLE message_locks (class TEXT, number TEXT, handle TEXT, user TEXT, context TEXT, UNIQUE (class, number));
