//! Why an operator is refused.

use store::Role;

use crate::limiter::TooMany;
use crate::names::BadLine;
use crate::passwords::Busy;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a call of [`Operators`](crate::Operators) failed.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum Error {
    #[error("wrong name or password")]
    WrongPassword,
    #[error("the current password is wrong")]
    WrongCurrentPassword,
    #[error("this link has been used, has expired, or was replaced by a newer one")]
    SpentLink,
    #[error("that sign-in or token has ended, or never existed")]
    UnknownSecret,
    #[error("a {0} may not do that")]
    RoleTooLow(Role),
    #[error("that needs a signed-in account, not a token")]
    NotAPerson,
    #[error("a token cannot have a higher role than its account")]
    TokenTooStrong,
    #[error("an account can have {0} tokens; revoke one")]
    TooManyTokens(usize),
    #[error("the first account must be an owner")]
    FirstMustBeOwner,
    #[error("another account belongs to that person at the provider")]
    IdentityTaken,
    #[error("there is no such account")]
    NoSuchAccount,
    #[error("there is no such token")]
    NoSuchToken,
    #[error("a password must have 10 to 1024 characters")]
    BadPassword,
    #[error("an e-mail address needs an @")]
    BadEmail,
    #[error(transparent)]
    BadLine(#[from] BadLine),
    #[error(transparent)]
    TooMany(#[from] TooMany),
    #[error(transparent)]
    Busy(#[from] Busy),
    #[error(transparent)]
    Store(#[from] store::Error),
}
