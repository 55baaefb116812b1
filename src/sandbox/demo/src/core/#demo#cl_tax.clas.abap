"! Value added tax by country.
CLASS /demo/cl_tax DEFINITION PUBLIC FINAL CREATE PRIVATE.

  PUBLIC SECTION.
    CLASS-METHODS vat
      IMPORTING country       TYPE zdemo_customer-country
                net           TYPE zif_demo_pricing=>amount
      RETURNING VALUE(result) TYPE zif_demo_pricing=>amount.
ENDCLASS.


CLASS /demo/cl_tax IMPLEMENTATION.

  METHOD vat.
    " TODO: reduced rates for books and food
    DATA(percent) = SWITCH i( country WHEN 'DE' THEN 19
                                      WHEN 'FR' THEN 20
                                      WHEN 'JP' THEN 10
                                      ELSE 0 ).
    result = net * percent / 100.
  ENDMETHOD.

ENDCLASS.
