TYPE-POOL zmore.

TYPES zmore_plant TYPE c LENGTH 4.
CONSTANTS zmore_main_plant TYPE zmore_plant VALUE '1000'.
