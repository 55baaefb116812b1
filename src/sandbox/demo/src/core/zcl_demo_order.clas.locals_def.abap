CLASS lcl_release_rules DEFINITION FINAL.
  PUBLIC SECTION.
    METHODS check
      IMPORTING header     TYPE zdemo_order
                item_count TYPE i
      RAISING   zcx_demo_order.
ENDCLASS.
