//! The keys by which the service knows that a login has signed in from this device before.

use std::collections::HashMap;

use crate::Request;

#[derive(Debug, Default)]
pub struct DeviceKeys {
    /// The keys by login, in lower case.
    keys: HashMap<String, String>,
    /// The login of the last sign-in that was sent.
    login: Option<String>,
}

impl DeviceKeys {
    pub fn get(&self, login: &str) -> Option<&str> {
        self.keys.get(&login.to_ascii_lowercase()).map(String::as_str)
    }

    pub fn set(&mut self, login: &str, key: String) {
        self.keys.insert(login.to_ascii_lowercase(), key);
    }

    /// Returns the key that goes with a request which is about to be sent.
    pub fn for_request(&mut self, request: &Request) -> Option<String> {
        let Request::SignIn(sign_in) = request else { return None };
        self.login.clone_from(&sign_in.login);
        self.get(self.login.as_ref()?).map(str::to_owned)
    }

    /// Keeps what the service has given to the login that is signed in.
    pub fn renew(&mut self, key: Option<String>) {
        if let Some((login, key)) = self.login.clone().zip(key) {
            self.set(&login, key);
        }
    }
}
