INTERFACE if_t100_message PUBLIC.
  INTERFACES if_message.
  CONSTANTS:
    BEGIN OF default_textid,
      msgid TYPE c LENGTH 20 VALUE 'SY',
      msgno TYPE n LENGTH 3 VALUE '530',
      attr1 TYPE c LENGTH 255 VALUE '',
      attr2 TYPE c LENGTH 255 VALUE '',
      attr3 TYPE c LENGTH 255 VALUE '',
      attr4 TYPE c LENGTH 255 VALUE '',
    END OF default_textid.
  DATA t100key TYPE scx_t100key.
ENDINTERFACE.
