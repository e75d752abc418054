//! HTTP requests, by the browser's `fetch`.

use bv2_play::web::{Answer, Exchange, Request, Web};

use crate::page;

mod js {
    #[link(wasm_import_module = "requests")]
    unsafe extern "C" {
        /// Starts a request, and returns its handle. With a body it is a `POST`.
        pub fn send_request(
            url: *const u8,
            url_length: usize,
            json: *const u8,
            json_length: usize,
            most_bytes: usize,
        ) -> u32;
        /// Returns the HTTP status or one of the two below. It leaves the body, or the reason for a
        /// failure, as the answer.
        pub safe fn request_status(handle: u32) -> u32;
        pub safe fn end_request(handle: u32);
    }
}

const UNDER_WAY: u32 = 0;
const FAILED: u32 = 1;

#[derive(Debug)]
pub struct Fetch;

impl Web for Fetch {
    fn send(&self, Request { url, json, most_bytes, .. }: Request) -> Box<dyn Exchange> {
        let json = json.unwrap_or_default();
        Box::new(Fetching(unsafe {
            js::send_request(url.as_ptr(), url.len(), json.as_ptr(), json.len(), most_bytes)
        }))
    }
}

#[derive(Debug)]
struct Fetching(u32);

impl Exchange for Fetching {
    fn poll(&mut self) -> Option<Result<Answer, String>> {
        match js::request_status(self.0) {
            UNDER_WAY => None,
            FAILED => Some(Err(page::answer_text())),
            status => Some(Ok(Answer { status: status as u16, body: page::answer() })),
        }
    }
}

impl Drop for Fetching {
    fn drop(&mut self) {
        js::end_request(self.0);
    }
}
