//! What the RFC client accepts from a peer. Each limit is checked before memory is set aside.

/// Bytes in one NI frame. The largest that a real gateway was seen to send has 28,080.
pub const MAX_FRAME_BYTES: usize = 1 << 20;

/// Bytes in one message, in either direction: about 500,000 rows of RFC_READ_TABLE.
pub const MAX_MESSAGE_BYTES: usize = 512 << 20;

/// Bytes in all tables of one reply, once they are decompressed and their rows are filled.
pub const MAX_TABLE_BYTES: usize = 512 << 20;

/// Rows in all tables of one reply.
pub const MAX_ROWS: usize = 5_000_000;

/// Bytes in one table row, flat structure or fixed-length value.
pub const MAX_ROW_BYTES: usize = 1 << 20;

/// Levels of structures and tables inside one parameter.
pub const MAX_NESTING: usize = 32;

/// Fields in one parameter's type, counted at all levels.
pub const MAX_FIELDS: usize = 100_000;
