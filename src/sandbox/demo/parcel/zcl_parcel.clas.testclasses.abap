CLASS ltc_parcel DEFINITION FINAL FOR TESTING DURATION SHORT RISK LEVEL HARMLESS.
  PRIVATE SECTION.
    METHODS two_kilos_are_small FOR TESTING.
ENDCLASS.


CLASS ltc_parcel IMPLEMENTATION.

  METHOD two_kilos_are_small.
    cl_abap_unit_assert=>assert_equals( exp = 5 act = zcl_parcel=>postage( 2000 ) ).
  ENDMETHOD.

ENDCLASS.
