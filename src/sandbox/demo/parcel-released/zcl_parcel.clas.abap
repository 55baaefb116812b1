"! A parcel on its way.
CLASS zcl_parcel DEFINITION PUBLIC FINAL CREATE PUBLIC.

  PUBLIC SECTION.
    CLASS-METHODS postage
      IMPORTING grams         TYPE i
      RETURNING VALUE(result) TYPE i.
ENDCLASS.


CLASS zcl_parcel IMPLEMENTATION.

  METHOD postage.
    result = COND #( WHEN grams <= 2000 THEN 5 ELSE 9 ).
  ENDMETHOD.

ENDCLASS.
