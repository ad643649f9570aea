//! Tests of the pattern readers and the library.
