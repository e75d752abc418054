//! The window, clock, input and frame loop below a ported game.
