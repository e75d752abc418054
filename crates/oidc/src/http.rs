//! Requests to the provider: encrypted, bounded in time and size, and never redirected.

use std::pin::Pin;
use std::time::Duration;

use openidconnect::url::{Host, Url};
use openidconnect::{AsyncHttpClient, HttpRequest, HttpResponse};

use crate::error::{Error, Result, explain};

/// How long the provider has for each answer.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
/// The largest answer that is read.
pub(crate) const MAX_ANSWER_BYTES: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub(crate) enum HttpError {
    #[error("{0} is not an https:// address")]
    Unencrypted(Url),
    #[error("its answer is over {MAX_ANSWER_BYTES} bytes")]
    TooLarge,
    #[error(transparent)]
    Transport(#[from] reqwest::Error),
}

#[derive(Debug)]
pub(crate) struct Http {
    client: reqwest::Client,
    issuer_is_local: bool,
}

impl Http {
    pub(crate) fn new(issuer: &Url) -> Result<Self> {
        let issuer_is_local = is_loopback(issuer);
        let builder = reqwest::Client::builder()
            .redirect(reqwest::redirect::Policy::none())
            .timeout(REQUEST_TIMEOUT)
            .user_agent(concat!("rejoin/", env!("CARGO_PKG_VERSION")));
        let builder = if issuer_is_local { builder.no_proxy() } else { builder };
        let client = builder.build().map_err(|error| Error::Config(explain(&error)))?;
        let http = Self { client, issuer_is_local };
        http.permit(issuer).map_err(|error| Error::Config(format!("the issuer {error}")))?;
        Ok(http)
    }

    /// Refuses plain HTTP, unless the provider is wholly on this machine.
    pub(crate) fn permit(&self, url: &Url) -> Result<(), HttpError> {
        match url.scheme() {
            "https" => Ok(()),
            "http" if self.issuer_is_local && is_loopback(url) => Ok(()),
            _ => Err(HttpError::Unencrypted(url.clone())),
        }
    }

    async fn send(&self, request: HttpRequest) -> Result<HttpResponse, HttpError> {
        let request = reqwest::Request::try_from(request)?;
        self.permit(request.url())?;
        let mut answer = self.client.execute(request).await?;
        let mut response = HttpResponse::default();
        *response.status_mut() = answer.status();
        *response.headers_mut() = answer.headers().clone();
        while let Some(chunk) = answer.chunk().await? {
            if response.body().len() + chunk.len() > MAX_ANSWER_BYTES {
                return Err(HttpError::TooLarge);
            }
            response.body_mut().extend_from_slice(&chunk);
        }
        Ok(response)
    }
}

impl<'a> AsyncHttpClient<'a> for Http {
    type Error = HttpError;
    type Future = Pin<Box<dyn Future<Output = Result<HttpResponse, HttpError>> + Send + 'a>>;

    fn call(&'a self, request: HttpRequest) -> Self::Future {
        Box::pin(self.send(request))
    }
}

fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}
