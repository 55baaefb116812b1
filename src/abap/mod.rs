//! What vsp knows about ABAP itself. Nothing here does I/O.

pub mod binding;
pub mod cds;
pub mod datatype;
pub mod declaration;
pub mod document;
pub mod files;
pub mod format;
pub mod hash;
pub mod ignore;
pub mod includes;
pub mod kind;
pub mod language;
pub mod lexer;
pub mod methods;
pub mod name;
pub mod object;
pub mod outline;
pub mod procedures;
pub mod rewrite;
pub mod signature;
pub mod spelling;
pub mod sql;
pub mod symbol;
pub mod table_definition;
pub mod uses;
