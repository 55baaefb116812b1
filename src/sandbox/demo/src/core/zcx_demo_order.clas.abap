"! An order cannot be read or changed.
CLASS zcx_demo_order DEFINITION PUBLIC INHERITING FROM cx_static_check FINAL CREATE PUBLIC.

  PUBLIC SECTION.
    INTERFACES if_t100_dyn_msg.
ENDCLASS.


CLASS zcx_demo_order IMPLEMENTATION.
ENDCLASS.
