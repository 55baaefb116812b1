REPORT zdemo_order_report MESSAGE-ID zdemo.

INCLUDE zdemo_order_report_top.

START-OF-SELECTION.
  SELECT order_id, customer_id, status
    FROM zdemo_order
    WHERE customer_id IN @s_cust
      AND status = @p_status
    ORDER BY order_id
    INTO TABLE @DATA(orders).
  IF orders IS INITIAL.
    MESSAGE s004 DISPLAY LIKE 'W'.
    RETURN.
  ENDIF.

  WRITE / TEXT-001 COLOR COL_HEADING.
  " TODO: show the list in an ALV grid
  LOOP AT orders INTO DATA(order).
    TRY.
        DATA(total) = zcl_demo_order=>load( order-order_id )->total( ).
        WRITE: / order-order_id, order-customer_id, total-gross, total-currency.
      CATCH zcx_demo_order INTO DATA(error).
        WRITE / error->get_text( ) COLOR COL_NEGATIVE.
    ENDTRY.
  ENDLOOP.
