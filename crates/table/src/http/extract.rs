//! A request's token and body.

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};
use crate::limits::{BODY_BYTES, READ_TIMEOUT};
use crate::secret::Hashed;

/// The token itself goes no further than this.
pub struct Token(pub Hashed);

impl<S: Sync> FromRequestParts<S> for Token {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let given = parts.headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let token = given.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        let (_, token) = token.ok_or_else(|| Error::unauthorised("this needs `Authorization: Bearer` and a token"))?;
        Ok(Self(Hashed::of(token.trim())))
    }
}

/// JSON, whatever the content type says. No body at all is an empty object.
pub struct Body<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, state: &S) -> Result<Self> {
        let read = tokio::time::timeout(READ_TIMEOUT, Bytes::from_request(request, state)).await;
        let read = read.map_err(|_| Error::Refused(StatusCode::REQUEST_TIMEOUT, "the body did not arrive".into()))?;
        let bytes = read.map_err(|rejection| match rejection.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => {
                Error::Refused(status, format!("a body can be at most {} KiB", BODY_BYTES >> 10))
            }
            _ => Error::malformed("the body could not be read"),
        })?;
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        serde_json::from_slice(if text.is_empty() { b"{}" } else { text }).map(Self).map_err(unreadable)
    }
}

pub fn unreadable(error: serde_json::Error) -> Error {
    match error.is_data() {
        true => Error::invalid(format_args!("the body does not fit this route: {:.300}", error.to_string())),
        false => Error::malformed(format_args!("the body is not JSON: {error}")),
    }
}
