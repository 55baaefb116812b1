" The checks themselves are in scripts/assertions.mjs.
CLASS cl_abap_unit_assert DEFINITION PUBLIC FINAL CREATE PRIVATE.
  PUBLIC SECTION.
    CLASS-METHODS assert_equals
      IMPORTING act TYPE any
                exp TYPE any
                tol TYPE f OPTIONAL
                ignore_hash_sequence TYPE abap_bool OPTIONAL
                msg TYPE csequence OPTIONAL
                level TYPE int1 DEFAULT 1
                quit TYPE int1 DEFAULT 1
      RETURNING VALUE(assertion_failed) TYPE abap_bool.
    CLASS-METHODS assert_equals_float
      IMPORTING act TYPE numeric
                exp TYPE numeric
                rtol TYPE f DEFAULT '1E-14'
                msg TYPE csequence OPTIONAL
                level TYPE int1 DEFAULT 1
                quit TYPE int1 DEFAULT 1
      RETURNING VALUE(assertion_failed) TYPE abap_bool.
    CLASS-METHODS assert_differs
      IMPORTING act TYPE simple
                exp TYPE simple
                msg TYPE csequence OPTIONAL
                level TYPE int1 DEFAULT 1
                quit TYPE int1 DEFAULT 1
      RETURNING VALUE(assertion_failed) TYPE abap_bool.
    CLASS-METHODS assert_true
      IMPORTING act TYPE abap_bool
                msg TYPE csequence OPTIONAL
                level TYPE int1 DEFAULT 1
                quit TYPE int1 DEFAULT 1
      RETURNING VALUE(assertion_failed) TYPE abap_bool.
    CLASS-METHODS assert_false
      IMPORTING act TYPE abap_bool
                msg TYPE csequence OPTIONAL
                level TYPE int1 DEFAULT 1
                quit TYPE int1 DEFAULT 1
      RETURNING VALUE(assertion_failed) TYPE abap_bool.
    CLASS-METHODS assert_initial
      IMPORTING act TYPE any
                msg TYPE csequence OPTIONAL
                level TYPE int1 DEFAULT 1
                quit TYPE int1 DEFAULT 1
      RETURNING VALUE(assertion_failed) TYPE abap_bool.
    CLASS-METHODS assert_not_initial
      IMPORTING act TYPE any
                msg TYPE csequence OPTIONAL
                level TYPE int1 DEFAULT 1
                quit TYPE int1 DEFAULT 1
      RETURNING VALUE(assertion_failed) TYPE abap_bool.
    CLASS-METHODS assert_bound
      IMPORTING act TYPE any
                msg TYPE csequence OPTIONAL
                level TYPE int1 DEFAULT 1
                quit TYPE int1 DEFAULT 1
      RETURNING VALUE(assertion_failed) TYPE abap_bool.
    CLASS-METHODS assert_not_bound
      IMPORTING act TYPE any
                msg TYPE csequence OPTIONAL
                level TYPE int1 DEFAULT 1
                quit TYPE int1 DEFAULT 1
      RETURNING VALUE(assertion_failed) TYPE abap_bool.
    CLASS-METHODS assert_subrc
      IMPORTING act TYPE i DEFAULT sy-subrc
                exp TYPE i DEFAULT 0
                msg TYPE csequence OPTIONAL
                level TYPE int1 DEFAULT 1
                quit TYPE int1 DEFAULT 1
      PREFERRED PARAMETER act
      RETURNING VALUE(assertion_failed) TYPE abap_bool.
    CLASS-METHODS assert_return_code
      IMPORTING act TYPE numeric
                exp TYPE numeric
                msg TYPE csequence OPTIONAL
                level TYPE int1 DEFAULT 1
                quit TYPE int1 DEFAULT 1
      RETURNING VALUE(assertion_failed) TYPE abap_bool.
    CLASS-METHODS assert_char_cp
      IMPORTING act TYPE csequence
                exp TYPE csequence
                msg TYPE csequence OPTIONAL
                level TYPE int1 DEFAULT 1
                quit TYPE int1 DEFAULT 1
      RETURNING VALUE(assertion_failed) TYPE abap_bool.
    CLASS-METHODS assert_char_np
      IMPORTING act TYPE csequence
                exp TYPE csequence
                msg TYPE csequence OPTIONAL
                level TYPE int1 DEFAULT 1
                quit TYPE int1 DEFAULT 1
      RETURNING VALUE(assertion_failed) TYPE abap_bool.
    CLASS-METHODS assert_text_matches
      IMPORTING pattern TYPE csequence
                text TYPE csequence
                msg TYPE csequence OPTIONAL
                level TYPE int1 DEFAULT 1
                quit TYPE int1 DEFAULT 1
      RETURNING VALUE(assertion_failed) TYPE abap_bool.
    CLASS-METHODS assert_number_between
      IMPORTING lower TYPE numeric
                upper TYPE numeric
                number TYPE numeric
                msg TYPE csequence OPTIONAL
                level TYPE int1 DEFAULT 1
                quit TYPE int1 DEFAULT 1
      RETURNING VALUE(assertion_failed) TYPE abap_bool.
    CLASS-METHODS assert_table_contains
      IMPORTING line TYPE any
                table TYPE ANY TABLE
                msg TYPE csequence OPTIONAL
                level TYPE int1 DEFAULT 1
                quit TYPE int1 DEFAULT 1
      RETURNING VALUE(assertion_failed) TYPE abap_bool.
    CLASS-METHODS assert_table_not_contains
      IMPORTING line TYPE any
                table TYPE ANY TABLE
                msg TYPE csequence OPTIONAL
                level TYPE int1 DEFAULT 1
                quit TYPE int1 DEFAULT 1
      RETURNING VALUE(assertion_failed) TYPE abap_bool.
    CLASS-METHODS fail
      IMPORTING msg TYPE csequence OPTIONAL
                level TYPE int1 DEFAULT 1
                quit TYPE int1 DEFAULT 1
                detail TYPE csequence OPTIONAL
      PREFERRED PARAMETER msg.
    CLASS-METHODS abort
      IMPORTING msg TYPE csequence OPTIONAL
                detail TYPE csequence OPTIONAL
                quit TYPE int1 DEFAULT 1
      PREFERRED PARAMETER msg.
    CLASS-METHODS skip
      IMPORTING msg TYPE csequence
                detail TYPE csequence OPTIONAL.
    CLASS-METHODS assume_true
      IMPORTING act TYPE abap_bool
                msg TYPE csequence OPTIONAL.
    CLASS-METHODS assume_false
      IMPORTING act TYPE abap_bool
                msg TYPE csequence OPTIONAL.
    CLASS-METHODS assume_return_code
      IMPORTING act TYPE numeric
                exp TYPE numeric
                msg TYPE csequence OPTIONAL.
ENDCLASS.

CLASS cl_abap_unit_assert IMPLEMENTATION.
  METHOD assert_equals.
    WRITE '@KERNEL assertion_failed.set($vsp.assert("equals", {act, exp, tol, msg, level, quit}));'.
  ENDMETHOD.

  METHOD assert_equals_float.
    WRITE '@KERNEL assertion_failed.set($vsp.assert("equalsFloat", {act, exp, rtol, msg, level, quit}));'.
  ENDMETHOD.

  METHOD assert_differs.
    WRITE '@KERNEL assertion_failed.set($vsp.assert("differs", {act, exp, msg, level, quit}));'.
  ENDMETHOD.

  METHOD assert_true.
    WRITE '@KERNEL assertion_failed.set($vsp.assert("true", {act, msg, level, quit}));'.
  ENDMETHOD.

  METHOD assert_false.
    WRITE '@KERNEL assertion_failed.set($vsp.assert("false", {act, msg, level, quit}));'.
  ENDMETHOD.

  METHOD assert_initial.
    WRITE '@KERNEL assertion_failed.set($vsp.assert("initial", {act, msg, level, quit}));'.
  ENDMETHOD.

  METHOD assert_not_initial.
    WRITE '@KERNEL assertion_failed.set($vsp.assert("notInitial", {act, msg, level, quit}));'.
  ENDMETHOD.

  METHOD assert_bound.
    WRITE '@KERNEL assertion_failed.set($vsp.assert("bound", {act, msg, level, quit}));'.
  ENDMETHOD.

  METHOD assert_not_bound.
    WRITE '@KERNEL assertion_failed.set($vsp.assert("notBound", {act, msg, level, quit}));'.
  ENDMETHOD.

  METHOD assert_subrc.
    WRITE '@KERNEL assertion_failed.set($vsp.assert("code", {act, exp, msg, level, quit}));'.
  ENDMETHOD.

  METHOD assert_return_code.
    WRITE '@KERNEL assertion_failed.set($vsp.assert("code", {act, exp, msg, level, quit}));'.
  ENDMETHOD.

  METHOD assert_char_cp.
    WRITE '@KERNEL assertion_failed.set($vsp.assert("pattern", {act, exp, msg, level, quit}));'.
  ENDMETHOD.

  METHOD assert_char_np.
    WRITE '@KERNEL assertion_failed.set($vsp.assert("noPattern", {act, exp, msg, level, quit}));'.
  ENDMETHOD.

  METHOD assert_text_matches.
    WRITE '@KERNEL assertion_failed.set($vsp.assert("regex", {pattern, text, msg, level, quit}));'.
  ENDMETHOD.

  METHOD assert_number_between.
    WRITE '@KERNEL assertion_failed.set($vsp.assert("between", {lower, upper, number, msg, level, quit}));'.
  ENDMETHOD.

  METHOD assert_table_contains.
    WRITE '@KERNEL assertion_failed.set($vsp.assert("contains", {line, table, msg, level, quit}));'.
  ENDMETHOD.

  METHOD assert_table_not_contains.
    WRITE '@KERNEL assertion_failed.set($vsp.assert("lacks", {line, table, msg, level, quit}));'.
  ENDMETHOD.

  METHOD fail.
    WRITE '@KERNEL $vsp.assert("fail", {msg, level, quit, detail});'.
  ENDMETHOD.

  METHOD abort.
    WRITE '@KERNEL $vsp.assert("fail", {msg, detail}, "skipped");'.
  ENDMETHOD.

  METHOD skip.
    WRITE '@KERNEL $vsp.assert("fail", {msg, detail}, "skipped");'.
  ENDMETHOD.

  METHOD assume_true.
    WRITE '@KERNEL $vsp.assert("true", {act, msg}, "skipped");'.
  ENDMETHOD.

  METHOD assume_false.
    WRITE '@KERNEL $vsp.assert("false", {act, msg}, "skipped");'.
  ENDMETHOD.

  METHOD assume_return_code.
    WRITE '@KERNEL $vsp.assert("code", {act, exp, msg}, "skipped");'.
  ENDMETHOD.
ENDCLASS.
