//! "Add is_bulk to ZCL_DEMO_PRICING, with a test." The test is not run.

use super::agent::{Agent, Job, Outcome};
use super::edits::{self, Edits};
use crate::support::Sandbox;

pub const JOB: Job =
    Job { name: "add a method with a test", by_vsp, by_arc1, check: |sandbox| edits::check(sandbox, &EDITS) };

const DECLARATION: &str = "    METHODS is_bulk
      IMPORTING quantity      TYPE i
      RETURNING VALUE(result) TYPE abap_bool.

  PRIVATE SECTION.";
const METHOD: &str = "  METHOD is_bulk.
    result = xsdbool( quantity >= bulk_quantity ).
  ENDMETHOD.

  METHOD discount_percent.";
const TEST_DECLARATION: &str = "  PRIVATE SECTION.
    METHODS ten_items_are_bulk FOR TESTING.";
const TEST: &str = "  METHOD ten_items_are_bulk.
    cl_abap_unit_assert=>assert_true( NEW zcl_demo_pricing( )->is_bulk( 10 ) ).
  ENDMETHOD.

  METHOD bulk_order_gets_discount.";

const EDITS: [Edits; 2] = [
    Edits {
        kind: "CLAS",
        name: "ZCL_DEMO_PRICING",
        is_in_tests: false,
        passages: &[("  PRIVATE SECTION.", DECLARATION), ("  METHOD discount_percent.", METHOD)],
    },
    Edits {
        kind: "CLAS",
        name: "ZCL_DEMO_PRICING",
        is_in_tests: true,
        passages: &[("  PRIVATE SECTION.", TEST_DECLARATION), ("  METHOD bulk_order_gets_discount.", TEST)],
    },
];

fn by_vsp(agent: &mut Agent, _: &Sandbox) -> Outcome {
    for source in &EDITS {
        source.read_by_vsp(agent)?;
    }
    edits::send_by_vsp(agent, &EDITS)
}

fn by_arc1(agent: &mut Agent, _: &Sandbox) -> Outcome {
    let read = EDITS.iter().map(|source| source.read_by_arc1(agent)).collect::<Outcome<Vec<_>>>()?;
    edits::send_by_arc1(agent, &EDITS, &read)
}
