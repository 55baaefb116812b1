REPORT zship_manifest.

PARAMETERS p_name TYPE c LENGTH 40 LOWER CASE.
PARAMETERS p_city TYPE c LENGTH 30 LOWER CASE.

START-OF-SELECTION.
  WRITE / zcl_ship_label=>address( name = p_name city = p_city ).
