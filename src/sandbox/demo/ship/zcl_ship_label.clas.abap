"! The text on a parcel.
CLASS zcl_ship_label DEFINITION PUBLIC FINAL CREATE PUBLIC.

  PUBLIC SECTION.
    CLASS-METHODS address
      IMPORTING name          TYPE csequence
                city          TYPE csequence
      RETURNING VALUE(result) TYPE string.
ENDCLASS.


CLASS zcl_ship_label IMPLEMENTATION.

  METHOD address.
    result = |{ name }, { to_upper( city ) }|.
  ENDMETHOD.

ENDCLASS.
