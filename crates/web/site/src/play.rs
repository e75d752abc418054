//! The game at `/play`: its page, the page's files, and its WebAssembly module.

use std::io::{self, Read, Write};
use std::sync::{Arc, OnceLock};

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use crate::assets;
use crate::visitor::Visitor;

/// Unlike the other pages, this one runs WebAssembly, and joins any server whose address a player types.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; \
    style-src 'self'; img-src 'self'; connect-src 'self' ws: wss:; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'";

const WASM_MAGIC: [u8; 4] = *b"\0asm";
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

#[derive(rust_embed::Embed)]
#[folder = "../../bv2/web/page"]
struct Files;

/// The game as a browser runs it.
#[derive(derive_more::Debug)]
#[debug("WebModule({tag})")]
pub struct WebModule {
    gzip: Bytes,
    /// Every browser takes gzip, so this is seldom unpacked. A damaged stream gives `None`.
    plain: OnceLock<Option<Bytes>>,
    tag: String,
}

impl WebModule {
    /// Takes a `.wasm` or `.wasm.gz` file. An empty one stands for no module.
    pub fn new(file: impl Into<Bytes>) -> io::Result<Option<Self>> {
        let mut gzip = file.into();
        if gzip.is_empty() {
            return Ok(None);
        }
        if !gzip.starts_with(&GZIP_MAGIC) {
            let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::default());
            encoder.write_all(&gzip)?;
            gzip = encoder.finish()?.into();
        }
        let mut magic = [0; 4];
        let is_module =
            GzDecoder::new(&*gzip).read_exact(&mut magic).is_ok() && magic == WASM_MAGIC;
        // A gzip stream ends with the checksum and the length of what it holds.
        let Some(&trailer) = gzip.last_chunk().filter(|_| is_module) else {
            return Err(io::Error::other("it is not a WebAssembly module"));
        };
        // The tag is weak, since it stands for both encodings.
        let tag = format!("W/\"{:016x}\"", u64::from_le_bytes(trailer));
        Ok(Some(Self { gzip, plain: OnceLock::new(), tag }))
    }

    fn plain(&self) -> Option<Bytes> {
        let unpack = || {
            let mut plain = Vec::new();
            GzDecoder::new(&*self.gzip).read_to_end(&mut plain).ok().map(|_| plain.into())
        };
        self.plain.get_or_init(unpack).clone()
    }
}

pub(crate) fn router(web_module: Option<Arc<WebModule>>) -> Router {
    Router::new()
        .route("/play", get(page))
        .route("/play/", get(assets::without_slash))
        .route("/play/game.wasm", get(module))
        .route("/play/{unknown}", get(assets::not_found))
        .with_state(web_module)
        .merge(assets::serve::<Files>("/play"))
}

async fn page(State(module): State<Option<Arc<WebModule>>>) -> Response {
    if module.is_none() {
        let page = Html(include_str!("../../../bv2/web/page/unbuilt.html"));
        return (StatusCode::SERVICE_UNAVAILABLE, page).into_response();
    }
    let page = Html(include_str!("../../../bv2/web/page/index.html"));
    ([(header::CONTENT_SECURITY_POLICY, POLICY)], page).into_response()
}

async fn module(State(module): State<Option<Arc<WebModule>>>, visitor: Visitor) -> Response {
    let Some(module) = module else { return assets::not_found().await };
    let caching = [
        (header::ETAG, module.tag.as_str()),
        (header::CACHE_CONTROL, "no-cache"),
        (header::VARY, "accept-encoding"),
    ];
    let kind = [(header::CONTENT_TYPE, "application/wasm")];
    let list = |name| visitor.header(name).unwrap_or_default().split(',').map(str::trim);

    if list("if-none-match").any(|tag| tag == module.tag) {
        (StatusCode::NOT_MODIFIED, caching).into_response()
    } else if list("accept-encoding").any(allows_gzip) {
        (caching, kind, [(header::CONTENT_ENCODING, "gzip")], module.gzip.clone()).into_response()
    } else if let Some(plain) = module.plain() {
        (caching, kind, plain).into_response()
    } else {
        (StatusCode::INTERNAL_SERVER_ERROR, "The module is damaged.").into_response()
    }
}

fn allows_gzip(choice: &str) -> bool {
    let (coding, weight) = choice.split_once(';').unwrap_or((choice, ""));
    let is_refusal = weight.trim().strip_prefix("q=").is_some_and(|q| q.parse() == Ok(0.0));
    coding.trim().eq_ignore_ascii_case("gzip") && !is_refusal
}
