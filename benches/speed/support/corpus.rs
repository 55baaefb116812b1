//! ABAP to search, generated from a seed as abapGit files.

use fastrand::Rng;

use super::Home;

/// About one method in fifty holds it.
pub const NEEDLE: &str = "AUTHORITY-CHECK";
const SEED: u64 = 5;
const OBJECTS_PER_PACKAGE: usize = 50;
const PACKAGES_PER_PARENT: usize = 10;
const WORDS: [&str; 12] =
    ["order", "item", "price", "partner", "plant", "amount", "status", "route", "batch", "tax", "stock", "ledger"];

/// Of every 20 objects, 13 are classes (two with tests), one is a function group with two modules, and two each are
/// interfaces, programs and CDS views. That makes 65 sources.
pub fn generate(objects: usize) -> Home {
    let (home, mut rng) = (Home::new(), Rng::with_seed(SEED));
    for number in 0..objects {
        let package = number / OBJECTS_PER_PACKAGE;
        for (file, text) in object(&mut rng, number) {
            home.write(&format!("a{}/p{package}/{file}", package / PACKAGES_PER_PARENT), text);
        }
    }
    home
}

fn object(rng: &mut Rng, number: usize) -> Vec<(String, String)> {
    let id = format!("{}_{number:05}", word(rng));
    let file = |name: String, text: String| (name, text);
    match number % 20 {
        slot @ 0..13 => {
            let methods = rng.usize(2..=30);
            let mut files =
                vec![file(format!("zcl_{id}.clas.abap"), class(rng, &format!("zcl_{id}"), "PUBLIC", methods))];
            for include in ["locals_def", "locals_imp", "macros"] {
                files.push(file(format!("zcl_{id}.clas.{include}.abap"), format!("*\"* {include} of zcl_{id}\n")));
            }
            if slot < 2 {
                files.push(file(format!("zcl_{id}.clas.testclasses.abap"), class(rng, "ltc", "FOR TESTING", methods)));
            }
            files
        }
        13 => {
            let module = |n| {
                file(
                    format!("z{id}.fugr.z_{id}_{n}.abap"),
                    format!("FUNCTION z_{id}_{n}.\n{}ENDFUNCTION.\n", body(rng)),
                )
            };
            let mut files: Vec<_> = (0..2).map(module).collect();
            files.push(file(format!("z{id}.fugr.saplz{id}.abap"), format!("INCLUDE lz{id}top.\nINCLUDE lz{id}uxx.\n")));
            files.push(file(format!("z{id}.fugr.lz{id}top.abap"), format!("FUNCTION-POOL z{id}.\n")));
            files
        }
        14 | 15 => {
            let methods: String = (0..8).map(|n| format!("  METHODS {}_{n}.\n", word(rng))).collect();
            vec![file(format!("zif_{id}.intf.abap"), format!("INTERFACE zif_{id} PUBLIC.\n{methods}ENDINTERFACE.\n"))]
        }
        16 | 17 => {
            let forms: String = (0..10).map(|n| format!("FORM step_{n}.\n{}ENDFORM.\n", body(rng))).collect();
            vec![file(format!("z{id}.prog.abap"), format!("REPORT z{id}.\n{forms}"))]
        }
        _ => {
            // A view on a customer's table that does not exist could not be pushed.
            let fields = WORDS.join(",\n  ");
            vec![file(
                format!("zi_{id}.ddls.asddls"),
                format!("define view entity zi_{id} as select from sales {{\n  {fields}\n}}\n"),
            )]
        }
    }
}

/// A method takes 20 lines, with its declaration.
pub fn class(rng: &mut Rng, name: &str, addition: &str, methods: usize) -> String {
    let declarations: String = (0..methods).map(|n| format!("    METHODS step_{n}.\n")).collect();
    let bodies: String = (0..methods).map(|n| format!("  METHOD step_{n}.\n{}  ENDMETHOD.\n", body(rng))).collect();
    format!(
        "CLASS {name} DEFINITION {addition}.\n  PUBLIC SECTION.\n{declarations}ENDCLASS.\n\
         CLASS {name} IMPLEMENTATION.\n{bodies}ENDCLASS.\n"
    )
}

fn body(rng: &mut Rng) -> String {
    let line = |_| {
        let (a, b, number) = (word(rng), word(rng), rng.u32(..100_000));
        match rng.u32(..850) {
            0 => format!("    {NEEDLE} OBJECT 'Z_{}' ID 'ACTVT' FIELD '03'.\n", a.to_uppercase()),
            1..200 => format!("    SELECT SINGLE {a} FROM z{b} WHERE id = {number} INTO @lv_{a}.\n"),
            200..400 => format!("    \" the {a} follows the {b}\n"),
            400..600 => format!("    APPEND ls_{a} TO lt_{b}.\n"),
            _ => format!("    lv_{a} = lo_{b}->read( {number} ).\n"),
        }
    };
    (0..17).map(line).collect()
}

fn word(rng: &mut Rng) -> &'static str {
    WORDS[rng.usize(..WORDS.len())]
}
