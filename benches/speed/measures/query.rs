//! Many rows to CSV.

use serde_json::json;

use crate::support::{Delay, Home, Row, Sandbox, median, run_with_memory};

pub const ROWS: usize = 100_000;
const TABLE: &str = "define table zsale {
  key id : abap.numc(10) not null; partner : abap.char(30); city : abap.char(20); day : abap.dats;
  quantity : abap.int4; amount : abap.dec(13,2);
}";

/// A sandbox whose table ZSALE has so many rows.
pub fn sales(home: &Home, rows: usize) -> Sandbox {
    let row = |n: usize| {
        json!({
            "id": format!("{n:010}"), "partner": format!("Partner {}, Ltd.", n % 977), "city": format!("City {}", n % 89),
            "day": format!("2025-01-{:02}", n % 28 + 1), "quantity": n % 500, "amount": format!("{}.{:02}", n % 9973, n % 100),
        })
        .to_string()
    };
    home.write("zsale.tabl.ddic", TABLE);
    home.write("zsale.tabu.json", format!("[{}]", (0..rows).map(row).collect::<Vec<_>>().join(",")));
    Sandbox::serve(Some(home.path()), Delay::NONE)
}

pub fn measure() -> Vec<Row> {
    let home = Home::new();
    let sandbox = sales(&home, ROWS);
    let to_csv = |rows: usize| {
        let statement = format!("SELECT * FROM zsale WHERE id < '{rows:010}'");
        median((0..5).map(|_| {
            let arguments = ["query", &statement, "--format", "csv", "--max", &rows.to_string()];
            let (sample, csv) = run_with_memory(&mut sandbox.vsp(&home, &arguments));
            assert_eq!(csv.lines().count(), rows + 1);
            sample
        }))
    };
    vec![Row::new("100,000 rows of 6 columns to CSV", format!("{} (10,000: {})", to_csv(ROWS), to_csv(ROWS / 10)))]
}
