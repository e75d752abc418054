//! The page itself: its address, its console, and how bytes come from it.
//!
//! SAFETY, for every import of this crate: it touches only the bytes that it is pointed at, only
//! during the call, and calls no export.

mod js {
    #[link(wasm_import_module = "page")]
    unsafe extern "C" {
        pub safe fn answer_length() -> usize;
        pub fn take_answer(into: *mut u8);
        pub safe fn server();
        pub safe fn game();
        /// Leaves the demo's URL as the answer, and returns the second at which to begin.
        pub safe fn demo() -> u32;
        pub fn show_viewing(json: *const u8, length: usize);
        pub fn show_game(link: *const u8, link_length: usize, name: *const u8, length: usize);
        pub fn print(text: *const u8, length: usize);
        pub fn fail(text: *const u8, length: usize);
    }
}

/// Fetches the bytes that the last import left with the page, since an import cannot return them.
pub fn answer() -> Vec<u8> {
    let mut bytes = vec![0; js::answer_length()];
    unsafe { js::take_answer(bytes.as_mut_ptr()) };
    bytes
}

pub fn answer_text() -> String {
    String::from_utf8_lossy(&answer()).into_owned()
}

/// Returns the `ws://` or `wss://` URL of the folder that the page is in, which a proxy may have
/// moved.
pub fn server() -> String {
    js::server();
    answer_text()
}

/// Returns the id of the game that the link names, escaped for a URL.
pub fn game() -> Option<String> {
    js::game();
    Some(answer_text()).filter(|id| !id.is_empty())
}

/// Returns the URL of the demo that the link names, and the second at which to begin.
pub fn demo() -> Option<(String, u32)> {
    let seconds = js::demo();
    Some((answer_text(), seconds)).filter(|(url, _)| !url.is_empty())
}

/// Tells the page what the viewer of a demo is showing.
pub fn show_viewing(json: &str) {
    unsafe { js::show_viewing(json.as_ptr(), json.len()) }
}

/// Makes the address bar and the tab's title follow the game. Both are empty outside one.
pub fn show_game(link: &str, name: &str) {
    unsafe { js::show_game(link.as_ptr(), link.len(), name.as_ptr(), name.len()) }
}

pub fn print(line: &str) {
    unsafe { js::print(line.as_ptr(), line.len()) }
}

/// Makes the page show `why` in place of the game, and call nothing more.
pub fn fail(why: &str) {
    unsafe { js::fail(why.as_ptr(), why.len()) }
}

/// Sends warnings to the console, and panics to [`fail`].
pub fn report_faults() {
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
    port_host::log_to(|level, line| print(&format!("{level}: {line}")));
}
