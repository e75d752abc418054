use super::*;

#[test]
fn no_route_takes_a_password_in_clear_from_the_internet() {
    let server = Server::start_in(Folder::new(), "--trusted-proxy 127.0.0.1");
    let ada = member(&server, "Ada");
    let exposed = through_proxy(ada.caller, "203.0.113.1", "http");
    for (method, path, body) in [
        ("POST", "/profiles", credentials("Bob")),
        ("POST", "/sessions", credentials("Ada")),
        ("PUT", "/profile/password", json!({"current": "x", "new": "y"})),
        ("POST", "/profile/delete", json!({"password": "x"})),
    ] {
        send(&exposed, method, path, body).is_refused(403, "--allow-plain-passwords");
    }

    let guest = json!({"title": "thug", "name": "Gus"});
    assert_eq!(send(&exposed, "POST", "/sessions", guest).status, 200);
    for (address, scheme) in [("203.0.113.1", "https"), ("192.168.1.9", "http")] {
        let safe = through_proxy(server.nobody(), address, scheme);
        assert_eq!(send(&safe, "POST", "/sessions", credentials("Ada")).status, 200);
    }
}

#[test]
fn a_neighbour_s_guesses_lock_out_neither_a_known_device_nor_a_session() {
    let server = Server::start_in(Folder::new(), "--trusted-proxy 127.0.0.1");
    let campus = |caller: Caller| through_proxy(caller, "203.0.113.1", "https");
    let attempt = |password: &str, device_key: &Value| {
        let mut request = credentials("Ada");
        (request["password"], request["device_key"]) = (password.into(), device_key.clone());
        send(&campus(server.nobody()), "POST", "/sessions", request)
    };
    let [key, other_key, bobs_key] =
        ["Ada", "Ada", "Bob"].map(|name| member(&server, name).session["device_key"].clone());
    let lock_out = |key: &Value, cause: &str| {
        assert!((0..400).any(|_| attempt("guess", key).text().contains(cause)), "{cause}");
    };
    lock_out(&Value::Null, "too many sign-ins from your address");
    lock_out(&other_key, "too many wrong passwords");

    lock_out(&bobs_key, "too many sign-ins from your address");
    let session = attempt("x", &key).json();
    let ada = campus(server.bearer(session["token"].as_str().unwrap()));
    let changed = send(&ada, "PUT", "/profile/password", json!({"current": "x", "new": "y"}));
    assert_eq!(attempt("y", &changed.json()["device_key"]).status, 200);
    lock_out(&key, "too many sign-ins from your address");
}

#[test]
fn a_password_s_accents_may_come_as_separate_marks() {
    let server = Server::start();
    let mut request = credentials("Ada");
    request["password"] = "café".into();
    send(&server.nobody(), "POST", "/profiles", request.clone());
    request["password"] = "cafe\u{301}".into();
    assert_eq!(send(&server.nobody(), "POST", "/sessions", request).status, 200);
}
