CLASS zcl_parcel_fake_carrier DEFINITION PUBLIC FINAL CREATE PUBLIC.

  PUBLIC SECTION.
    CLASS-METHODS last_scan
      IMPORTING code          TYPE csequence
      RETURNING VALUE(result) TYPE string.
ENDCLASS.


CLASS zcl_parcel_fake_carrier IMPLEMENTATION.

  METHOD last_scan.
    result = |Depot { code }|.
  ENDMETHOD.

ENDCLASS.
