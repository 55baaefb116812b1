CLASS ltc_order DEFINITION FINAL FOR TESTING DURATION SHORT RISK LEVEL HARMLESS.
  PRIVATE SECTION.
    METHODS total_includes_vat FOR TESTING.
    METHODS empty_order_is_not_released FOR TESTING.
ENDCLASS.


CLASS ltc_order IMPLEMENTATION.

  METHOD total_includes_vat.
    DATA(order) = NEW zcl_demo_order( header  = VALUE #( currency = 'EUR' )
                                      items   = VALUE #( ( quantity = 2 unit_price = 50 ) )
                                      country = 'DE' ).

    cl_abap_unit_assert=>assert_equals( exp = 119 act = order->total( )-gross ).
  ENDMETHOD.

  METHOD empty_order_is_not_released.
    DATA(order) = NEW zcl_demo_order( header = VALUE #( ) items = VALUE #( ) country = 'DE' ).

    TRY.
        order->release( ).
        cl_abap_unit_assert=>fail( 'An order without items was released' ).
      CATCH zcx_demo_order INTO DATA(error).
        cl_abap_unit_assert=>assert_equals( exp = '002' act = error->if_t100_message~t100key-msgno ).
    ENDTRY.
  ENDMETHOD.

ENDCLASS.
