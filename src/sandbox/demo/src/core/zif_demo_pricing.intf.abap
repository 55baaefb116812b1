"! Works out what a customer pays for an order item.
INTERFACE zif_demo_pricing PUBLIC.

  TYPES amount TYPE p LENGTH 8 DECIMALS 2.

  METHODS net_price
    IMPORTING quantity      TYPE i
              unit_price    TYPE amount
    RETURNING VALUE(result) TYPE amount.

ENDINTERFACE.
