FUNCTION z_demo_order_total.
*"----------------------------------------------------------------------
*"*"Local Interface:
*"  IMPORTING
*"     VALUE(ORDER_ID) TYPE  ZDEMO_ORDER-ORDER_ID
*"  EXPORTING
*"     VALUE(TOTAL) TYPE  ZDEMO_ORDER_TOTAL
*"  EXCEPTIONS
*"      NOT_FOUND
*"----------------------------------------------------------------------

  TRY.
      total = zcl_demo_order=>load( order_id )->total( ).
    CATCH zcx_demo_order.
      MESSAGE e001 WITH order_id RAISING not_found.
  ENDTRY.

ENDFUNCTION.
