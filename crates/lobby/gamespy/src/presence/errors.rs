//! GameSpy's numbers for what has gone wrong.

/// Returns the number for a refusal's `code`, in the request with this `command`. Games act on many of
/// them, such as by logging in after 513.
pub fn error_code(command: &[u8], code: &str) -> u16 {
    match (command, code) {
        (_, "unreadable") => 1,
        (_, "not_logged_in") => 2,
        (_, "database") => 4,
        (_, "replaced") => 6,

        (b"login", "too_slow") => 257,
        (b"login", "no_such_nick") => 258,
        (b"login", "no_such_email") => 259,
        (b"login", "wrong_password") => 260,
        (b"login", "no_such_unique_nick") => 265,
        (b"login", "partner_token") => 266,
        (b"login", _) => 256,

        (b"newuser", "nick_taken") => 513,
        (b"newuser", "wrong_password") => 514,
        (b"newuser", "bad_unique_nick" | "reserved_unique_nick") => 515,
        (b"newuser", "unique_nick_taken") => 516,
        (b"newuser", _) => 512,

        (b"updateui", "bad_email") => 769,
        (b"updateui", _) => 768,
        (b"newprofile", "no_such_nick") => 1026,
        (b"newprofile", _) => 1025,
        (b"updatepro", _) => 1281,
        (b"addbuddy", "already") => 1539,
        (b"addbuddy", _) => 1538,
        (b"authadd", _) => 1793,
        (b"bm" | b"pinvite", "not_a_homie") => 2305,
        (b"bm" | b"pinvite", "offline") => 2307,
        (b"bm" | b"pinvite", _) => 2304,
        (b"getprofile", _) => 2561,
        (b"delbuddy", _) => 2817,
        (b"revoke", _) => 3841,

        (b"check", "no_such_email") => 3585,
        (b"check", "no_such_nick") => 3586,
        (b"check", "wrong_password") => 3587,
        (b"check", _) => 3584,

        (b"registernick", "unique_nick_taken") => 4097,
        (b"registernick", "reserved_unique_nick") => 4098,
        (b"registernick", "no_namespace") => 4099,
        (b"registernick", _) => 4096,
        (b"addblock", "already") => 4609,
        (b"addblock", _) => 4608,
        (b"removeblock", _) => 4865,
        _ => 0,
    }
}
