//! Who is answered: this machine's own page, or with `--lan` whoever has the link's secret.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::Arc;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::header::{
    CACHE_CONTROL, HOST, ORIGIN, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS, X_FRAME_OPTIONS,
};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use governor::{DefaultKeyedRateLimiter, Quota};
use subtle::ConstantTimeEq;

/// From one address. A whole class may share one, and a page loads as some thirty files.
const REQUESTS_A_SECOND: NonZeroU32 = NonZeroU32::new(1000).unwrap();
const BURST: NonZeroU32 = NonZeroU32::new(3000).unwrap();
const LOOPBACK_NAMES: [&str; 2] = ["127.0.0.1", "localhost"];

pub struct Access {
    secret: Option<String>,
    rates: DefaultKeyedRateLimiter<IpAddr>,
}

impl Access {
    pub fn new(is_lan: bool) -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|cause| io::Error::other(cause.to_string()))?;
        Ok(Self {
            secret: is_lan.then(|| format!("{:032x}", u128::from_le_bytes(bytes))),
            rates: DefaultKeyedRateLimiter::keyed(Quota::per_second(REQUESTS_A_SECOND).allow_burst(BURST)),
        })
    }

    /// What to listen on.
    pub fn address(&self) -> Ipv4Addr {
        if self.secret.is_some() { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST }
    }

    /// The path of the page, with which every other begins.
    pub fn root(&self) -> String {
        self.secret.as_ref().map_or("/".to_owned(), |secret| format!("/{secret}/"))
    }

    pub fn link(&self, address: Ipv4Addr, port: u16) -> String {
        format!("http://{address}:{port}{}", self.root())
    }

    /// Another name for this machine may be a hostile site's, pointed here; another origin is another site's page.
    fn is_own_page(&self, headers: &HeaderMap) -> bool {
        let Some(host) = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok()) else {
            return false;
        };
        (self.secret.is_some() || LOOPBACK_NAMES.contains(&host.host()))
            && headers.get(ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"))
    }
}

pub async fn guard(
    State(access): State<Arc<Access>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    let (root, path) = (access.root(), request.uri().path().as_bytes());
    if !path.get(..root.len()).is_some_and(|start| start.ct_eq(root.as_bytes()).into()) {
        return StatusCode::NOT_FOUND.into_response();
    }
    if !access.is_own_page(request.headers()) {
        return (StatusCode::FORBIDDEN, "qiju answers only its own page").into_response();
    }
    if access.rates.check_key(&peer.ip()).is_err() {
        let cause = format!("more than the limit of {REQUESTS_A_SECOND} requests a second");
        return (StatusCode::TOO_MANY_REQUESTS, cause).into_response();
    }
    let headers = [
        (CACHE_CONTROL, "no-cache"),
        (REFERRER_POLICY, "same-origin"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (X_FRAME_OPTIONS, "DENY"),
    ];
    (headers, next.run(request).await).into_response()
}
