INCLUDE lzmore_rfctop.
INCLUDE lzmore_rfcuxx.
