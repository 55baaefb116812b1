CLASS cx_root DEFINITION PUBLIC ABSTRACT.
  PUBLIC SECTION.
    INTERFACES if_message.
    ALIASES get_text FOR if_message~get_text.
    ALIASES get_longtext FOR if_message~get_longtext.
    DATA textid TYPE c LENGTH 32 READ-ONLY.
    DATA previous TYPE REF TO cx_root READ-ONLY.
    DATA kernel_errid TYPE c LENGTH 30 READ-ONLY.
    DATA is_resumable TYPE abap_bool READ-ONLY.
    METHODS get_source_position
      EXPORTING program_name TYPE csequence
                include_name TYPE csequence
                source_line TYPE i.
    METHODS constructor
      IMPORTING textid LIKE textid OPTIONAL
                previous LIKE previous OPTIONAL.
  PRIVATE SECTION.
    METHODS attribute
      IMPORTING name TYPE csequence
      RETURNING VALUE(value) TYPE string.
ENDCLASS.

CLASS cx_root IMPLEMENTATION.
  METHOD constructor.
    " RAISE EXCEPTION with MESSAGE passes its message in the place of the text ID.
    WRITE '@KERNEL if (INPUT?.textid?.get().msgid) this.if_t100_message$t100key?.set(INPUT.textid);'.
    WRITE '@KERNEL else this.textid.set(textid);'.
    me->previous = previous.
  ENDMETHOD.

  METHOD if_message~get_text.
    DATA key TYPE scx_t100key.
    WRITE '@KERNEL if (this.if_t100_message$t100key) key.set(this.if_t100_message$t100key);'.
    IF key-msgid IS INITIAL OR key = if_t100_message=>default_textid.
      result = `An exception was raised`.
      RETURN.
    ENDIF.
    DATA(first) = attribute( key-attr1 ).
    DATA(second) = attribute( key-attr2 ).
    DATA(third) = attribute( key-attr3 ).
    DATA(fourth) = attribute( key-attr4 ).
    MESSAGE ID key-msgid TYPE 'I' NUMBER key-msgno WITH first second third fourth INTO result.
  ENDMETHOD.

  METHOD if_message~get_longtext.
    WRITE '@KERNEL $vsp.cannotRun("The engine has no long texts.");'.
  ENDMETHOD.

  METHOD get_source_position.
    WRITE '@KERNEL $vsp.cannotRun("The engine does not know SAP program names.");'.
  ENDMETHOD.

  METHOD attribute.
    WRITE '@KERNEL value.set(this[name.get().trim().toLowerCase().replace("~", "$")] ?? "");'.
  ENDMETHOD.
ENDCLASS.
