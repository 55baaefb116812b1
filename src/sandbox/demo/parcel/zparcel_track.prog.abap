REPORT zparcel_track.

PARAMETERS p_code TYPE c LENGTH 20.
PARAMETERS p_name TYPE c LENGTH 40 LOWER CASE.

START-OF-SELECTION.
  WRITE / zcl_ship_label=>address( name = p_name city = zcl_parcel=>whereabouts( p_code ) ).
