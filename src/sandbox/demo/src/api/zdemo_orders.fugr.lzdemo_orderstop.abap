FUNCTION-POOL zdemo_orders MESSAGE-ID zdemo.

DATA released_orders TYPE STANDARD TABLE OF zdemo_order-order_id WITH EMPTY KEY.
