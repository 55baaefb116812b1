CLASS ltc_pricing DEFINITION FINAL FOR TESTING DURATION SHORT RISK LEVEL HARMLESS.
  PRIVATE SECTION.
    METHODS small_order_pays_list_price FOR TESTING.
    METHODS bulk_order_gets_discount FOR TESTING.
ENDCLASS.


CLASS ltc_pricing IMPLEMENTATION.

  METHOD small_order_pays_list_price.
    cl_abap_unit_assert=>assert_initial( NEW zcl_demo_pricing( )->discount_percent( 9 ) ).
  ENDMETHOD.

  METHOD bulk_order_gets_discount.
    DATA pricing TYPE REF TO zif_demo_pricing.
    pricing = NEW zcl_demo_pricing( ).

    cl_abap_unit_assert=>assert_equals(
      exp = 190
      act = pricing->net_price( quantity = 10 unit_price = 20 ) ).
  ENDMETHOD.

ENDCLASS.
