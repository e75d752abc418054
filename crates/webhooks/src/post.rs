//! One try to deliver an event.

use std::error::Error;
use std::net::IpAddr;
use std::time::{Duration, SystemTime};

use jiff::Timestamp;
use reqwest::header::{CONTENT_TYPE, RETRY_AFTER};
use reqwest::{Client, Response, StatusCode, Url};

use crate::{Delivery, Event, Format, Subscription, Webhook, discord};

const TIME_TO_ANSWER: Duration = Duration::from_secs(10);

/// Why a try failed.
pub(crate) struct Failure {
    pub why: String,
    /// The least pause before another try, or `None` if that would fail in the same way.
    pub retry_after: Option<Duration>,
}

impl Delivery {
    pub(crate) fn new(event: &Event, outcome: &Result<(), Failure>) -> Self {
        let error = outcome.as_ref().err().map(|failure| failure.why.clone());
        Self { at: Timestamp::now().as_second(), event: event.kind, error }
    }
}

/// The answer's body is never read, so it costs nothing and shows an owner nothing.
pub(crate) async fn post(webhook: &Webhook, event: &Event) -> Result<(), Failure> {
    let Subscription { url, format, site, .. } = &webhook.subscription;
    let is_loopback = is_loopback(url);
    let request = store::off_thread(move || client(is_loopback)).await?.post(url);
    let request = match format {
        Format::Discord => request.body(discord::message(event, site).to_string()),
        Format::Json => {
            let (body, now) = (event.to_json(site).to_string(), Timestamp::now().as_second());
            request
                .header("webhook-id", &event.id)
                .header("webhook-timestamp", now)
                .header("webhook-signature", webhook.secret.sign(&event.id, now, &body))
                .body(body)
        }
    };
    judge(&request.header(CONTENT_TYPE, "application/json").send().await?)
}

/// Events are rare, so no client is kept between them. Making one reads the system's certificates.
fn client(is_loopback: bool) -> reqwest::Result<Client> {
    let builder = Client::builder()
        .redirect(reqwest::redirect::Policy::none())
        .timeout(TIME_TO_ANSWER)
        .user_agent(concat!("rejoin/", env!("CARGO_PKG_VERSION")));
    if is_loopback { builder.no_proxy() } else { builder }.build()
}

fn is_loopback(url: &str) -> bool {
    let url = Url::parse(url).ok();
    let host = url.as_ref().and_then(Url::host_str).unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

fn judge(answer: &Response) -> Result<(), Failure> {
    let status = answer.status();
    if status.is_success() {
        return Ok(());
    }
    let advice = if status.is_redirection() { ", and rejoin follows no redirect" } else { "" };
    let may_pass = status.is_server_error()
        || matches!(status, StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS);
    Err(Failure {
        why: format!("it answered {status}{advice}"),
        retry_after: may_pass.then(|| asked_pause(answer).unwrap_or_default()),
    })
}

fn asked_pause(answer: &Response) -> Option<Duration> {
    let asked = answer.headers().get(RETRY_AFTER)?.to_str().ok()?;
    match asked.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => httpdate::parse_http_date(asked).ok()?.duration_since(SystemTime::now()).ok(),
    }
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        let error = error.without_url();
        let causes = std::iter::successors(Some(&error as &dyn Error), |&it| it.source());
        let why = match causes.last() {
            Some(cause) if !error.is_timeout() => format!("it cannot be reached: {cause}"),
            _ => format!("it did not answer within {} s", TIME_TO_ANSWER.as_secs()),
        };
        Self { why, retry_after: Some(Duration::ZERO) }
    }
}
