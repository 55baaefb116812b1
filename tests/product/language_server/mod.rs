//! `vsp lsp`, driven as an editor drives it.
