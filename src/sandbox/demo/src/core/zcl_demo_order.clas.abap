"! A sales order with its items.
CLASS zcl_demo_order DEFINITION PUBLIC FINAL CREATE PUBLIC.

  PUBLIC SECTION.
    TYPES item_list TYPE STANDARD TABLE OF zdemo_item WITH EMPTY KEY.

    CONSTANTS:
      BEGIN OF status,
        new      TYPE zdemo_status VALUE 'N',
        released TYPE zdemo_status VALUE 'R',
        shipped  TYPE zdemo_status VALUE 'S',
      END OF status.

    CLASS-METHODS load
      IMPORTING order_id      TYPE zdemo_order-order_id
      RETURNING VALUE(result) TYPE REF TO zcl_demo_order
      RAISING   zcx_demo_order.

    METHODS constructor
      IMPORTING header  TYPE zdemo_order
                items   TYPE item_list
                country TYPE zdemo_customer-country.

    METHODS total
      RETURNING VALUE(result) TYPE zdemo_order_total.

    METHODS release
      RAISING zcx_demo_order.

  PRIVATE SECTION.
    DATA header TYPE zdemo_order.
    DATA items TYPE item_list.
    DATA country TYPE zdemo_customer-country.
    DATA pricing TYPE REF TO zif_demo_pricing.
    DATA rules TYPE REF TO lcl_release_rules.
ENDCLASS.


CLASS zcl_demo_order IMPLEMENTATION.

  METHOD load.
    SELECT SINGLE * FROM zdemo_order WHERE order_id = @order_id INTO @DATA(header).
    IF sy-subrc <> 0.
      RAISE EXCEPTION TYPE zcx_demo_order MESSAGE e001(zdemo) WITH order_id.
    ENDIF.

    SELECT * FROM zdemo_item WHERE order_id = @order_id ORDER BY item_no INTO TABLE @DATA(items).
    SELECT SINGLE country FROM zdemo_customer
      WHERE customer_id = @header-customer_id
      INTO @DATA(country).

    result = NEW #( header = header items = items country = country ).
  ENDMETHOD.

  METHOD constructor.
    me->header = header.
    me->items = items.
    me->country = country.
    pricing = NEW zcl_demo_pricing( ).
    rules = NEW #( ).
  ENDMETHOD.

  METHOD total.
    result-order_id = header-order_id.
    result-currency = header-currency.
    LOOP AT items INTO DATA(item).
      result-net = result-net + pricing->net_price( quantity   = item-quantity
                                                    unit_price = item-unit_price ).
    ENDLOOP.
    result-gross = result-net + /demo/cl_tax=>vat( country = country net = result-net ).
  ENDMETHOD.

  METHOD release.
    rules->check( header = header item_count = lines( items ) ).

    " TODO: check the customer's credit limit first
    header-status = status-released.
    UPDATE zdemo_order FROM @header.
  ENDMETHOD.

ENDCLASS.
