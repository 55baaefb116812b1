"! List prices with a discount for large quantities.
CLASS zcl_demo_pricing DEFINITION PUBLIC FINAL CREATE PUBLIC.

  PUBLIC SECTION.
    INTERFACES zif_demo_pricing.

    METHODS discount_percent
      IMPORTING quantity      TYPE i
      RETURNING VALUE(result) TYPE i.

  PRIVATE SECTION.
    CONSTANTS bulk_quantity TYPE i VALUE 10.
    CONSTANTS pallet_quantity TYPE i VALUE 100.
ENDCLASS.


CLASS zcl_demo_pricing IMPLEMENTATION.

  METHOD zif_demo_pricing~net_price.
    result = quantity * unit_price * ( 100 - discount_percent( quantity ) ) / 100.
  ENDMETHOD.

  METHOD discount_percent.
    " TODO: read the discount scale from customizing
    IF quantity >= pallet_quantity.
      result = 12.
    ELSEIF quantity >= bulk_quantity.
      result = 5.
    ENDIF.
  ENDMETHOD.

ENDCLASS.
