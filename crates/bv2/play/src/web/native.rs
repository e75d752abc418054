//! Requests on the desktop, each on a thread of its own.

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

use super::{Answer, Exchange, Request, Web};

const TIMEOUT: Duration = Duration::from_secs(20);

/// HTTP and HTTPS, with the system's certificates.
#[derive(Debug)]
pub struct NativeWeb(Agent);

impl Default for NativeWeb {
    #[allow(
        deprecated,
        reason = "ring lacks post-quantum key exchange, but builds with a C compiler alone"
    )]
    fn default() -> Self {
        let tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()))
            .root_certs(RootCerts::PlatformVerifier);
        // A proxy or a redirect could take a password where the player did not send it.
        let config = Agent::config_builder().proxy(None).max_redirects(0).tls_config(tls.build());
        Self(config.http_status_as_error(false).timeout_global(Some(TIMEOUT)).build().into())
    }
}

impl Web for NativeWeb {
    fn send(&self, request: Request) -> Box<dyn Exchange> {
        let agent = self.0.clone();
        Box::new(Worker(Some(std::thread::spawn(move || exchange(&agent, request)))))
    }
}

fn exchange(agent: &Agent, request: Request) -> Result<Answer, ureq::Error> {
    let mut head = ureq::http::Request::get(request.url);
    if let Some(token) = request.token {
        head = head.header("authorization", format!("Bearer {token}"));
    }
    let mut response = match request.json {
        Some(json) => {
            agent.run(head.method("POST").header("content-type", "application/json").body(json)?)
        }
        None => agent.run(head.body(())?),
    }?;
    let body = response.body_mut().with_config().limit(request.most_bytes as u64).read_to_vec()?;
    Ok(Answer { status: response.status().as_u16(), body })
}

#[derive(Debug)]
struct Worker(Option<JoinHandle<Result<Answer, ureq::Error>>>);

impl Exchange for Worker {
    fn poll(&mut self) -> Option<Result<Answer, String>> {
        let outcome = self.0.take_if(|thread| thread.is_finished())?.join();
        let outcome = outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        Some(outcome.map_err(|why| format!("the server cannot be reached ({why})")))
    }
}
