//! Every spelling of an object, in commands and tools.
