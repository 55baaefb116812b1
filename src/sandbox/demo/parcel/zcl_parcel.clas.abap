"! A parcel on its way.
CLASS zcl_parcel DEFINITION PUBLIC FINAL CREATE PUBLIC.

  PUBLIC SECTION.
    CLASS-METHODS postage
      IMPORTING grams         TYPE i
      RETURNING VALUE(result) TYPE i.

    CLASS-METHODS whereabouts
      IMPORTING code          TYPE csequence
      RETURNING VALUE(result) TYPE string.
ENDCLASS.


CLASS zcl_parcel IMPLEMENTATION.

  METHOD postage.
    result = COND #( WHEN grams < 2000 THEN 5 ELSE 9 ).
  ENDMETHOD.

  METHOD whereabouts.
    result = zcl_parcel_fake_carrier=>last_scan( code ).
  ENDMETHOD.

ENDCLASS.
