//! What a person at a terminal expects.
