REPORT zdemo_hello.

DATA(greeting) = |Hello, { sy-uname }!|.
WRITE / greeting.
