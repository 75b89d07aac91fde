//! Why a request is not carried out.

use axum::http::StatusCode;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// Nothing has changed. The words are for the caller.
    #[error("{1}")]
    Refused(StatusCode, String),
    /// The rules engine went wrong. The cause may hold secrets, so it is only logged.
    #[error("the rules engine failed, so this game has been stopped; it can still be reviewed")]
    Fault(Fault),
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

pub type Result<T> = std::result::Result<T, Error>;

impl Fault {
    pub fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }

    /// Runs `work`, with a panic as one more kind of fault.
    pub fn catch<T, E: From<Self>>(work: impl FnOnce() -> std::result::Result<T, E>) -> std::result::Result<T, E> {
        rulebound_core::catch_panic(work).unwrap_or_else(|cause| Err(Self(cause).into()))
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        tracing::error!(%error, "the database failed");
        Self::unavailable("the database is out of reach; send the request again")
    }
}

macro_rules! refusals {
    ($($name:ident => $status:ident),+) => {
        $(pub fn $name(cause: impl ToString) -> Self {
            Self::Refused(StatusCode::$status, cause.to_string())
        })+
    };
}

impl Error {
    refusals! {
        malformed => BAD_REQUEST,
        unauthorised => UNAUTHORIZED,
        forbidden => FORBIDDEN,
        missing => NOT_FOUND,
        conflict => CONFLICT,
        invalid => UNPROCESSABLE_ENTITY,
        too_many => TOO_MANY_REQUESTS,
        unavailable => SERVICE_UNAVAILABLE
    }

    pub fn status(&self) -> StatusCode {
        match self {
            Self::Refused(status, _) => *status,
            Self::Fault(_) => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}
