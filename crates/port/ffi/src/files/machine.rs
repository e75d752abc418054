//! The few files of the machine's that a program still reaches. Linking wraps every static library,
//! and one that dials over TLS must find its randomness and its certificates.

use std::path::{Component, Path};

const DEVICES: [&str; 8] = [
    "/dev/null",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/dev/tty",
    "/dev/stdin",
    "/dev/stdout",
    "/dev/stderr",
];
const CERTIFICATES: [&str; 5] = [
    "/etc/ssl/certs",
    "/etc/ssl/cert.pem",
    "/etc/ssl/ca-bundle.pem",
    "/etc/pki/tls/certs",
    "/etc/pki/ca-trust",
];

pub fn lends(path: &str, writes: bool) -> bool {
    let file = Path::new(path);
    let is_certificate = || {
        let chosen = ["SSL_CERT_FILE", "SSL_CERT_DIR"].into_iter().filter_map(std::env::var_os);
        let mut places = chosen.chain(CERTIFICATES.map(Into::into));
        file.components().all(|step| step != Component::ParentDir)
            && places.any(|place| !place.is_empty() && file.starts_with(place))
    };
    DEVICES.contains(&path) || !writes && is_certificate()
}
