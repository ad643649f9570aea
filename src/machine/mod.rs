//! The keystroke machine: one key in, state changed.
