FORM remember_release USING order_id TYPE zdemo_order-order_id.
  " TODO: write to the application log instead
  APPEND order_id TO released_orders.
ENDFORM.
