FUNCTION z_more_stock_text.
*"----------------------------------------------------------------------
*"*"Local Interface:
*"  EXPORTING
*"     VALUE(TITLE) TYPE  STRING
*"----------------------------------------------------------------------
  title = TEXT-001.
ENDFUNCTION.
