FUNCTION-POOL zmore_rfc.
