//! Reads and changes Babo Violent 2's settings database without SQLite.
