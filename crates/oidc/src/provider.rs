//! The two halves of a sign-in.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use openidconnect::core::{
    CoreAuthenticationFlow, CoreClient, CoreClientAuthMethod, CoreGenderClaim, CoreIdToken,
    CoreIdTokenClaims, CoreProviderMetadata, CoreTokenResponse, CoreUserInfoClaims,
};
use openidconnect::{
    AuthType, AuthorizationCode, ClaimsVerificationError, ClientId, ClientSecret, CsrfToken,
    EndUserEmail, EndpointMaybeSet, EndpointNotSet, EndpointSet, IssuerUrl, Nonce,
    OAuth2TokenResponse, PkceCodeChallenge, PkceCodeVerifier, RedirectUrl, RequestTokenError,
    Scope, TokenResponse,
};
use parking_lot::Mutex;

use crate::error::{explain, one_line};
use crate::http::Http;
use crate::pending::Pending;
use crate::{Config, Error, Result};

/// The longest authorization code.
const MAX_CODE_BYTES: usize = 8 << 10;

/// How long a key that the provider has withdrawn may still be trusted.
const DISCOVERY_LIFETIME: Duration = Duration::from_secs(10 * 60);

/// A client as discovery leaves it: it can authorize, and may have token and user info endpoints.
type Client = CoreClient<
    EndpointSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointMaybeSet,
    EndpointMaybeSet,
>;

#[derive(Debug)]
struct Discovery {
    client: Arc<Client>,
    at: Instant,
}

/// Who has signed in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    /// The provider's URL.
    pub issuer: String,
    /// The provider's id for the person, which never passes to anybody else.
    pub subject: String,
    /// Their e-mail address, if the provider says that it has verified it. Anybody can claim one.
    pub verified_email: Option<String>,
}

/// An OpenID Connect provider, and what we last learnt about it.
#[derive(Debug)]
pub struct Provider {
    config: Config,
    issuer: IssuerUrl,
    http: Http,
    discovery: Mutex<Option<Discovery>>,
}

impl Provider {
    /// Checks the configuration but contacts nobody, so a provider that is down stops no server.
    pub fn new(config: Config) -> Result<Self> {
        let issuer = IssuerUrl::new(config.issuer.clone())
            .map_err(|error| Error::Config(format!("the issuer is not a URL: {error}")))?;
        if config.client_id.is_empty() {
            return Err(Error::Config("the client-id is empty".into()));
        }
        let http = Http::new(issuer.url())?;
        Ok(Self { config, issuer, http, discovery: Mutex::default() })
    }

    /// Returns where to send the browser, and the state to keep for [`Provider::finish`] in a
    /// short-lived HttpOnly cookie.
    pub async fn begin(&self, redirect_uri: &str) -> Result<(String, String)> {
        let redirect_uri = redirect_url(redirect_uri)?;
        let client = self.client().await?;
        let (challenge, verifier) = PkceCodeChallenge::new_random_sha256();
        let flow = CoreAuthenticationFlow::AuthorizationCode;
        let (url, state, nonce) = client
            .authorize_url(flow, CsrfToken::new_random, Nonce::new_random)
            .add_scope(Scope::new("email".into()))
            .set_pkce_challenge(challenge)
            .set_redirect_uri(Cow::Owned(redirect_uri))
            .url();
        Ok((url.into(), Pending { state, nonce, verifier }.to_cookie()))
    }

    /// Returns who came back with `state` and `code`.
    pub async fn finish(
        &self,
        redirect_uri: &str,
        pending: &str,
        state: &str,
        code: &str,
    ) -> Result<Person> {
        let pending = Pending::from_cookie(pending).ok_or(Error::StrayCallback)?;
        if pending.state != CsrfToken::new(state.into()) || code.len() > MAX_CODE_BYTES {
            return Err(Error::StrayCallback);
        }
        let tokens = self.exchange(redirect_uri, code, pending.verifier).await?;
        let token = tokens.id_token().ok_or(Error::Untrusted("it has no ID token".into()))?;
        let claims = self.verify(token, &pending.nonce).await?;
        let verified_email = match (claims.email(), claims.email_verified()) {
            (email @ Some(_), is_verified @ Some(_)) => verified(email, is_verified),
            // The standard lets a provider keep these out of the ID token.
            _ => (self.user_info(&tokens, &claims).await)
                .and_then(|info| verified(info.email(), info.email_verified())),
        };
        let (issuer, subject) = (claims.issuer().to_string(), claims.subject().to_string());
        Ok(Person { issuer, subject, verified_email })
    }

    async fn exchange(
        &self,
        redirect_uri: &str,
        code: &str,
        verifier: PkceCodeVerifier,
    ) -> Result<CoreTokenResponse> {
        let client = self.client().await?;
        let request = client
            .exchange_code(AuthorizationCode::new(code.into()))
            .map_err(|error| Error::Unavailable(explain(&error)))?
            .set_pkce_verifier(verifier)
            .set_redirect_uri(Cow::Owned(redirect_url(redirect_uri)?));
        request.request_async(&self.http).await.map_err(|error| match error {
            RequestTokenError::ServerResponse(why) => Error::Refused(one_line(&why.to_string())),
            error => Error::Unavailable(explain(&error)),
        })
    }

    async fn verify(&self, token: &CoreIdToken, nonce: &Nonce) -> Result<CoreIdTokenClaims> {
        let check = |client: &Client| {
            let verifier = client.id_token_verifier().set_other_audience_verifier_fn(|_| true);
            token.claims(&verifier, nonce).cloned()
        };
        let mut outcome = check(&*self.client().await?);
        if let Err(ClaimsVerificationError::SignatureVerification(_)) = outcome {
            // The provider may have changed its keys since we last looked.
            outcome = check(&*self.discover().await?);
        }
        let claims = outcome.map_err(|error| Error::Untrusted(explain(&error)))?;
        // Zitadel names its project as a second audience. The token must still have been issued to us.
        match claims.authorized_party() {
            Some(party) if **party == self.config.client_id => Ok(claims),
            None if claims.audiences().len() == 1 => Ok(claims),
            _ => Err(Error::Untrusted("its authorized party (azp) is not this client".into())),
        }
    }

    /// Asks the provider about the person. Failing is no error, since only the e-mail address is lost.
    async fn user_info(
        &self,
        tokens: &CoreTokenResponse,
        claims: &CoreIdTokenClaims,
    ) -> Option<CoreUserInfoClaims> {
        let client = self.client().await.ok()?;
        let request =
            client.user_info(tokens.access_token().clone(), Some(claims.subject().clone()));
        request.ok()?.request_async::<_, _, CoreGenderClaim>(&self.http).await.ok()
    }

    async fn client(&self) -> Result<Arc<Client>> {
        let recent = (self.discovery.lock().as_ref())
            .filter(|discovery| discovery.at.elapsed() < DISCOVERY_LIFETIME)
            .map(|discovery| discovery.client.clone());
        match recent {
            Some(client) => Ok(client),
            None => self.discover().await,
        }
    }

    async fn discover(&self) -> Result<Arc<Client>> {
        let metadata = CoreProviderMetadata::discover_async(self.issuer.clone(), &self.http)
            .await
            .map_err(|error| Error::Unavailable(explain(&error)))?;
        self.http
            .permit(metadata.authorization_endpoint().url())
            .map_err(|error| Error::Untrusted(explain(&error)))?;
        let auth_type = auth_type(&metadata);
        let id = ClientId::new(self.config.client_id.clone());
        let secret = self.config.client_secret.clone().map(ClientSecret::new);
        let client = CoreClient::from_provider_metadata(metadata, id, secret);
        let client = Arc::new(client.set_auth_type(auth_type));
        *self.discovery.lock() = Some(Discovery { client: client.clone(), at: Instant::now() });
        Ok(client)
    }
}

/// The client secret goes in a header, as is standard, unless the provider does not take that.
fn auth_type(metadata: &CoreProviderMetadata) -> AuthType {
    match metadata.token_endpoint_auth_methods_supported() {
        Some(methods) if !methods.contains(&CoreClientAuthMethod::ClientSecretBasic) => {
            AuthType::RequestBody
        }
        _ => AuthType::BasicAuth,
    }
}

fn redirect_url(uri: &str) -> Result<RedirectUrl> {
    RedirectUrl::new(uri.into())
        .map_err(|error| Error::Config(format!("the redirect URI is not a URL: {error}")))
}

fn verified(email: Option<&EndUserEmail>, is_verified: Option<bool>) -> Option<String> {
    email.filter(|email| !email.is_empty() && is_verified == Some(true)).map(|it| it.to_string())
}
