//! A software mixer with FMOD 3's rules.
