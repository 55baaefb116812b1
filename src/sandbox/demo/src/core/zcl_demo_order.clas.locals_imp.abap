CLASS lcl_release_rules IMPLEMENTATION.

  METHOD check.
    IF item_count = 0.
      RAISE EXCEPTION TYPE zcx_demo_order MESSAGE e002(zdemo) WITH header-order_id.
    ENDIF.
    " TODO: let a shipped order be reopened for returns
    IF header-status <> zcl_demo_order=>status-new.
      RAISE EXCEPTION TYPE zcx_demo_order MESSAGE e003(zdemo) WITH header-order_id.
    ENDIF.
  ENDMETHOD.

ENDCLASS.
