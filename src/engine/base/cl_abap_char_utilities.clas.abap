CLASS cl_abap_char_utilities DEFINITION PUBLIC FINAL ABSTRACT.
  PUBLIC SECTION.
    " No literal can hold these, so the class constructor sets them.
    CONSTANTS newline TYPE c LENGTH 1 VALUE IS INITIAL.
    CONSTANTS cr_lf TYPE c LENGTH 2 VALUE IS INITIAL.
    CONSTANTS horizontal_tab TYPE c LENGTH 1 VALUE IS INITIAL.
    CONSTANTS vertical_tab TYPE c LENGTH 1 VALUE IS INITIAL.
    CONSTANTS form_feed TYPE c LENGTH 1 VALUE IS INITIAL.
    CONSTANTS backspace TYPE c LENGTH 1 VALUE IS INITIAL.
    CLASS-METHODS class_constructor.
ENDCLASS.

CLASS cl_abap_char_utilities IMPLEMENTATION.
  METHOD class_constructor.
    WRITE '@KERNEL cl_abap_char_utilities.newline.set("\n");'.
    WRITE '@KERNEL cl_abap_char_utilities.cr_lf.set("\r\n");'.
    WRITE '@KERNEL cl_abap_char_utilities.horizontal_tab.set("\t");'.
    WRITE '@KERNEL cl_abap_char_utilities.vertical_tab.set("\v");'.
    WRITE '@KERNEL cl_abap_char_utilities.form_feed.set("\f");'.
    WRITE '@KERNEL cl_abap_char_utilities.backspace.set("\b");'.
  ENDMETHOD.
ENDCLASS.
