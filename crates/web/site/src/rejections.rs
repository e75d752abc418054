//! Words for a request that could not be read, in place of those of axum and serde.

use axum::extract::rejection::{JsonRejection, PathRejection, QueryRejection};
use axum::http::StatusCode;

use crate::problem::Problem;

/// What serde says that it expected, and what a person would call that.
const KINDS: [(&str, &str); 12] = [
    ("u8", "a whole number from 0 to 255"),
    ("u16", "a whole number from 0 to 65535"),
    ("u32", "a whole number from 0 to 4,294,967,295"),
    ("u64", "a whole number of 0 or more"),
    ("usize", "a whole number of 0 or more"),
    ("i64", "a whole number"),
    ("a boolean", "true or false"),
    ("a string", "text"),
    ("a sequence", "a list"),
    ("a map", "an object"),
    ("struct ", "an object"),
    ("internally tagged enum ", "an object"),
];

impl From<JsonRejection> for Problem {
    fn from(rejection: JsonRejection) -> Self {
        let text = rejection.body_text();
        let (complaint, place) = text.rsplit_once(" at line ").unwrap_or((&text, ""));
        match rejection.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => {
                Self::new(status, "the request is over the limit of 64 KiB")
            }
            status @ StatusCode::UNSUPPORTED_MEDIA_TYPE => {
                Self::new(status, "the request needs the header `Content-Type: application/json`")
            }
            StatusCode::UNPROCESSABLE_ENTITY => Self::invalid(explain(complaint)),
            _ if place.is_empty() => Self::invalid("the request did not arrive whole"),
            _ => Self::invalid(format_args!(
                "the request is not valid JSON, or has a value of the wrong kind, at line {place}"
            )),
        }
    }
}

impl From<QueryRejection> for Problem {
    fn from(rejection: QueryRejection) -> Self {
        Self::invalid(explain(&rejection.body_text()))
    }
}

impl From<PathRejection> for Problem {
    fn from(rejection: PathRejection) -> Self {
        Self::invalid(match rejection.body_text().contains("UTF-8") {
            true => "a name in the path is not UTF-8 text",
            false => "an id in the path is not a whole number, or is out of range",
        })
    }
}

/// Rewords `Failed to …: FIELD: COMPLAINT`, where the field may be left out.
fn explain(rejection: &str) -> String {
    let rest = rejection.split_once(": ").map_or(rejection, |(_, rest)| rest);
    let named = rest.split_once(": ").filter(|(field, _)| !field.contains(' '));
    let (field, complaint) =
        named.map_or(("a value".into(), rest), |(field, it)| (format!("`{field}`"), it));
    let (found, expected) = complaint.rsplit_once(", expected ").unwrap_or((complaint, ""));

    if let Some(name) = found.strip_prefix("missing field ") {
        format!("the request lacks {name}")
    } else if let Some(name) = found.strip_prefix("duplicate field ") {
        format!("the request has {name} twice")
    } else if found.starts_with("unknown field ") {
        format!("the request has an {found}; it takes {}", expected.trim_start_matches("one of "))
    } else if found.starts_with("unknown variant ") {
        format!("{field} must be {expected}")
    } else if let Some((_, kind)) = KINDS.iter().find(|(name, _)| expected.starts_with(name)) {
        format!("{field} must be {kind}")
    } else if found.contains("`true` or `false`") {
        format!("{field} must be true or false")
    } else if ["digit", "integer from", "number too"].iter().any(|it| found.contains(it)) {
        format!("{field} must be a whole number, within its range")
    } else {
        format!("{field} is not of the kind that this request takes")
    }
}
