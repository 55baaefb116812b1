INTERFACE if_oo_adt_classrun_out PUBLIC.
  METHODS write
    IMPORTING data TYPE any
              name TYPE string OPTIONAL
    RETURNING VALUE(output) TYPE REF TO if_oo_adt_classrun_out.
ENDINTERFACE.
