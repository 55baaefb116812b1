CLASS cl_vsp_console DEFINITION PUBLIC FINAL.
  PUBLIC SECTION.
    INTERFACES if_oo_adt_classrun_out.
ENDCLASS.

CLASS cl_vsp_console IMPLEMENTATION.
  METHOD if_oo_adt_classrun_out~write.
    WRITE '@KERNEL $vsp.write(data, name.get());'.
    output = me.
  ENDMETHOD.
ENDCLASS.
