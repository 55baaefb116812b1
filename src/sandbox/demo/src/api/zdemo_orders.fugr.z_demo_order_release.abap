FUNCTION z_demo_order_release.
*"----------------------------------------------------------------------
*"*"Local Interface:
*"  IMPORTING
*"     REFERENCE(ORDER_ID) TYPE  ZDEMO_ORDER-ORDER_ID
*"  RAISING
*"      ZCX_DEMO_ORDER
*"----------------------------------------------------------------------

  " TODO: add an authority check
  zcl_demo_order=>load( order_id )->release( ).
  PERFORM remember_release USING order_id.

ENDFUNCTION.
