INCLUDE lzdemo_orderstop.  " Global declarations
INCLUDE lzdemo_ordersuxx.  " Function modules
INCLUDE lzdemo_ordersf01.  " Subroutines
