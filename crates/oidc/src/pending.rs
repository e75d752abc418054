//! What the browser carries from the start of a sign-in to its end.

use openidconnect::{CsrfToken, Nonce, PkceCodeVerifier};

const MAX_COOKIE_BYTES: usize = 256;

/// A sign-in under way. It needs no signature, since whoever alters it can spoil only their own sign-in.
pub(crate) struct Pending {
    pub(crate) state: CsrfToken,
    pub(crate) nonce: Nonce,
    pub(crate) verifier: PkceCodeVerifier,
}

impl Pending {
    /// Joins the three with dots, which their URL-safe base64 does not contain.
    pub(crate) fn to_cookie(&self) -> String {
        format!("{}.{}.{}", self.state.secret(), self.nonce.secret(), self.verifier.secret())
    }

    pub(crate) fn from_cookie(cookie: &str) -> Option<Self> {
        if cookie.len() > MAX_COOKIE_BYTES {
            return None;
        }
        let parts: Vec<_> = cookie.split('.').map(str::to_owned).collect();
        let [state, nonce, verifier] = <[String; 3]>::try_from(parts).ok()?;
        [&state, &nonce, &verifier].iter().all(|part| !part.is_empty()).then(|| Self {
            state: CsrfToken::new(state),
            nonce: Nonce::new(nonce),
            verifier: PkceCodeVerifier::new(verifier),
        })
    }
}
