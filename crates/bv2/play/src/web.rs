//! Requests to a rejoin server's web pages. The host makes them, so that no frame waits for one.

#[cfg(not(target_family = "wasm"))]
mod native;
mod site;

use std::fmt::Debug;

use serde::Deserialize;
use serde::de::DeserializeOwned;

#[cfg(not(target_family = "wasm"))]
pub use self::native::NativeWeb;
pub use self::site::Site;

/// A host's way to make HTTP requests.
pub trait Web: Debug {
    /// Starts a request, and returns at once. It follows no redirect.
    fn send(&self, request: Request) -> Box<dyn Exchange>;
}

/// A request that is under way.
pub trait Exchange: Debug {
    /// Returns the answer once it is whole, or why there is none. It is not called after that.
    fn poll(&mut self) -> Option<Result<Answer, String>>;
}

/// A `GET`, or with a body a `POST`.
#[derive(derive_more::Debug)]
pub struct Request {
    /// The URL. In a browser it may be relative to the page.
    pub url: String,
    /// The body, which may hold a password.
    #[debug(skip)]
    pub json: Option<String>,
    /// The bearer token. A browser has a cookie in its place.
    #[debug(skip)]
    pub token: Option<String>,
    /// A longer answer is a failure.
    pub most_bytes: usize,
}

/// What a server said.
#[derive(derive_more::Debug)]
pub struct Answer {
    /// The HTTP status.
    pub status: u16,
    /// The body, which may hold a token.
    #[debug(skip)]
    pub body: Vec<u8>,
}

impl Answer {
    /// Returns the body of a success, and otherwise the server's reason.
    pub(crate) fn accepted(self) -> Result<Vec<u8>, String> {
        #[derive(Deserialize)]
        struct Problem {
            message: String,
        }

        if (200..300).contains(&self.status) {
            return Ok(self.body);
        }
        Err(match serde_json::from_slice(&self.body) {
            Ok(Problem { message }) => message,
            Err(_) => format!("the server answered with HTTP status {}", self.status),
        })
    }

    pub(crate) fn json<T: DeserializeOwned>(self) -> Result<T, String> {
        serde_json::from_slice(&self.accepted()?)
            .map_err(|_| "the answer is not a rejoin server's".to_owned())
    }
}
