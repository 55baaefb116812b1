use crate::sandbox::Options;
use crate::sandbox::system::System;

/// Rows as `a|b; c|d`, or the refusal.
fn run(system: &System, statement: &str) -> String {
    match system.read(|db| db.select(statement, 100)) {
        Ok(found) => found.rows.iter().map(|row| row.join("|")).collect::<Vec<_>>().join("; "),
        Err(fault) => format!("{} {}", fault.status, fault.message),
    }
}

#[test]
fn abap_sql_gives_the_demo_tables_rows() {
    let system = System::open(&Options::default()).unwrap();
    for (statement, rows) in [
        ("SELECT mandt FROM t000 ORDER BY mandt DESCENDING", "001; 000"),
        ("select single name from zdemo_customer where customer_id = 2", "L'Atelier du Vélo"),
        ("SELECT FROM zdemo_order FIELDS DISTINCT status ORDER BY status UP TO 2 ROWS", "N; R"),
        ("SELECT item_no FROM zdemo_item ORDER BY PRIMARY KEY UP TO 1 ROWS OFFSET 1.", "0020"),
        ("SELECT unit_price, quantity * unit_price - 1 AS x FROM zdemo_item WHERE unit_price < '0.5'", "-25.00|-26.00"),
        ("SELECT COUNT(*), COUNT( DISTINCT status ) AS n, MAX( ordered_on ) AS d FROM zdemo_order", "8|3|20250630"),
        ("SELECT city FROM zdemo_customer WHERE name LIKE 'M_ller%' OR name LIKE 'harbour%'", "Köln"),
        ("SELECT devclass FROM tdevc WHERE devclass LIKE '$ZDEMO#_API#_%' ESCAPE '#'", "$ZDEMO_API_ODATA"),
        ("SELECT COUNT(*) FROM zdemo_order WHERE ( note IS INITIAL OR status = 'S' ) AND status NOT IN ( 'R' )", "4"),
        ("SELECT product FROM zdemo_item WHERE ( quantity + 1 ) * 2 BETWEEN 300 AND 310", "Bell"),
        ("SELECT CASE status WHEN 'S' THEN 'x' ELSE lower( status ) END && '!' FROM zdemo_order UP TO 3 ROWS", "x!; x!; r!"),
        ("SELECT mandt FROM t000 UNION SELECT country FROM zdemo_customer ORDER BY mandt UP TO 3 ROWS", "000; 001; DE"),
        ("SELECT revenue FROM zdemo_c_revenue WHERE customerid = '2'", "1780.00"),
        (
            "SELECT c~country, SUM( i~quantity ) AS n FROM zdemo_customer AS c
             INNER JOIN zdemo_order AS o ON o~customer_id = c~customer_id JOIN zdemo_item AS i ON i~order_id = o~order_id
             GROUP BY c~country HAVING SUM( i~quantity ) > 150 ORDER BY n DESCENDING",
            "DE|231; JP|175",
        ),
        (
            "SELECT o~order_id, i~item_no FROM zdemo_order AS o LEFT OUTER JOIN zdemo_item AS i ON i~order_id = o~order_id
             WHERE i~product IS NULL",
            "00001008|0000",
        ),
        (
            "SELECT city FROM zdemo_customer AS c
             WHERE NOT EXISTS ( SELECT * FROM zdemo_order WHERE customer_id = c~customer_id )",
            "Hamburg",
        ),
        (
            "SELECT as4text FROM e07t WHERE trkorr IN ( SELECT strkorr FROM e070 AS t JOIN e071 AS o ON o~trkorr = t~trkorr )",
            "Shipping labels; Parcel tracking",
        ),
    ] {
        assert_eq!(run(&system, statement), rows, "{statement}");
    }
}

#[test]
fn what_sap_refuses_is_refused() {
    let system = System::open(&Options::default()).unwrap();
    let deep = format!("SELECT mandt FROM t000 WHERE {}mandt = '1'", "( NOT ".repeat(5000));
    for (statement, reason) in [
        ("SELECT * FROM t000 ORDER BY mandt DESC", "400 \"DESC\" is not allowed"),
        ("SELECT * FROM t000 ORDER BY mandt ASC", "400 \"ASC\" is not allowed"),
        ("SELECT * FROM t000 LIMIT 1", "400 \"LIMIT\" is not allowed"),
        ("SELECT * FROM t000;", "400 \";\" is not allowed"),
        ("SELECT * FROM t000 INTO TABLE @x", "400 \"INTO\" is not allowed"),
        ("SELECT * FROM t000. SELECT * FROM t000", "400 \"SELECT\" is not allowed"),
        ("DELETE FROM t000", "400 Only one SELECT"),
        ("SELECT * FROM locks", "400 Cannot find 'LOCKS'"),
        ("SELECT nothing FROM t000", "400 Unknown column"),
        ("SELECT mandt mtext FROM t000", "400 The elements"),
        ("SELECT * FROM zdemo_order WHERE client = '001'", "400 The client field"),
        ("SELECT status, COUNT(*) FROM zdemo_order", "400 The field \"STATUS\""),
        ("SELECT * FROM zdemo_order WHERE ordered_on = '2025-01-14'", "400 '2025-01-14' is not a valid value"),
        ("SELECT order_id FROM zdemo_order CROSS JOIN zdemo_item", "400 The column name \"ORDER_ID\" is ambiguous"),
        ("SELECT dats_is_valid( changedate ) FROM t000", "501 The SQL function"),
        (&deep, "400 The statement is nested"),
    ] {
        let answer = run(&system, statement);
        assert!(answer.starts_with(reason), "{reason}: {answer}");
    }
}

#[test]
fn only_a_division_by_zero_that_is_carried_out_is_refused() {
    let system = System::open(&Options::default()).unwrap();
    let value = |sql: &str| run(&system, &format!("SELECT SINGLE {sql} AS x FROM zdemo_item"));
    for sql in ["1 / 0", "1 / ( quantity - quantity )", "div( 1, 0 )", "mod( 1, 0 )", "division( 1, 0, 2 )"] {
        assert_eq!(value(sql), "400 The statement divides by zero.", "{sql}");
    }
    for (sql, result) in [
        ("12 / 4 / 2", "1.5"),
        ("div( 7, 2 ) + mod( 7, 4 )", "6"),
        ("COUNT(*) / COUNT(*)", "1"),
        ("CASE WHEN quantity = quantity THEN 5 ELSE div( 1, 0 ) END", "5"),
        ("coalesce( div( 1, CASE WHEN quantity <> quantity THEN 1 END ), 9 )", "9"),
    ] {
        assert_eq!(value(sql), result, "{sql}");
    }
}

#[test]
fn bulk_questions_about_the_repository_use_an_index() {
    let system = System::open(&Options::default()).unwrap();
    let many: Vec<_> = (0..1500).map(|number| format!("progname LIKE 'ZCL#_{number}=%' ESCAPE '#'")).collect();
    for statement in [
        &format!("SELECT progname, udat FROM reposrc WHERE {}", many.join(" OR ")),
        "SELECT progname, udat FROM reposrc WHERE progname IN ( 'A', 'B' ) OR progname LIKE 'C%'",
        "SELECT obj_name FROM tadir WHERE pgmid = 'R3TR' AND devclass IN ( 'A', 'B' )",
        "SELECT devclass FROM tdevc WHERE parentcl IN ( 'A', 'B' )",
    ] {
        let plan = system.read(|db| {
            let tokens = crate::sandbox::tokens::tokenize(statement, crate::sandbox::tokens::Dialect::AbapSql).unwrap();
            let sql = format!("EXPLAIN QUERY PLAN {}", super::select::translate(db, tokens, 0)?.sql);
            Ok(db.0.prepare(&sql)?.query_map([], |row| row.get(3))?.collect::<Result<Vec<String>, _>>()?)
        });
        let plan = plan.unwrap();
        // The last step of a union goes through the rows that its parts have found.
        let steps = &plan[..plan.len() - usize::from(plan[0].starts_with("CO-ROUTINE"))];
        assert_eq!(steps.iter().find(|step| step.starts_with("SCAN")), None, "{statement:.80}");
    }
}

#[test]
fn shuffled_statements_get_rows_or_a_refusal() {
    let system = System::open(&Options::default()).unwrap();
    let valid = "SELECT a~mandt , COUNT ( * ) AS n FROM t000 AS a JOIN t000 AS b ON a~mandt = b~mandt \
                 WHERE NOT ( a~mtext LIKE 'ä%' OR - 1 IN ( 2 ) ) GROUP BY a~mandt ORDER BY n DESCENDING";
    assert_eq!(run(&system, valid).len(), "000|1; 001|1".len());
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..500 {
        let mut words: Vec<_> = valid.split(' ').collect();
        let length = words.len();
        words.swap(random.usize(..length), random.usize(..length));
        words.truncate(random.usize(..length * 2));
        assert!(!run(&system, &words.join(" ")).starts_with("500"), "{words:?}");
    }
}
