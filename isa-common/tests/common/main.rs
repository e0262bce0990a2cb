//! isa-common from outside. The instruction sets' own tests cover labels and annotations.

mod hex_dump;
mod table;
mod text;
