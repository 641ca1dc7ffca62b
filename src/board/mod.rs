//! `qiju board`: the page and its messages over HTTP.

mod access;
mod invitation;

use std::convert::Infallible;
use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;

pub use access::Access;
use axum::Router;
use axum::body::Body;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
pub use invitation::{invitations, terminal_code};
use qiju_board::Host;
use tokio::sync::{Semaphore, mpsc};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;
use tower::limit::GlobalConcurrencyLimitLayer;

const MAX_REQUEST_BYTES: usize = 1 << 20;
/// Room for the largest file of records, in base 64. Only a few are read at once.
const MAX_FILE_REQUEST_BYTES: usize = 23 << 20;
const MAX_FILES_AT_ONCE: usize = 2;
const MAX_JOBS: usize = 128;
const MAX_QUESTION_THREADS: usize = 64;
const JSON_LINES: &str = "application/x-ndjson";

struct Server {
    host: Host,
    jobs: Arc<Semaphore>,
}

async fn ask(State(server): State<Arc<Server>>, request: String) -> Response {
    answer(move || server.host.ask(&request)).await
}

async fn consult(State(server): State<Arc<Server>>, request: String) -> Response {
    answer(move || server.host.consult(&request)).await
}

async fn answer(work: impl FnOnce() -> String + Send + 'static) -> Response {
    match tokio::task::spawn_blocking(work).await {
        Ok(reply) => ([(CONTENT_TYPE, JSON_LINES)], reply + "\n").into_response(),
        Err(cause) => (StatusCode::INTERNAL_SERVER_ERROR, cause.to_string()).into_response(),
    }
}

/// So that a tap is answered at once however many engines think. Other systems favour a thread that has slept.
fn give_way() {
    // On Linux this holds for the calling thread, and for those that it starts.
    #[cfg(target_os = "linux")]
    if let Err(cause) = rustix::process::nice(10) {
        log::debug!("searches keep their priority: {cause}");
    }
}

/// A line for each message. The search stops when the page hangs up.
async fn think(State(server): State<Arc<Server>>, request: String) -> Response {
    let Ok(permit) = server.jobs.clone().try_acquire_owned() else {
        return (
            StatusCode::SERVICE_UNAVAILABLE,
            format!("the limit of {MAX_JOBS} searches at once is reached"),
        )
            .into_response();
    };
    let (sender, lines) = mpsc::unbounded_channel();
    let started = std::thread::Builder::new().stack_size(qiju_core::threads::STACK_BYTES).spawn(move || {
        let (_permit, mut tell) = (permit, |line: String| drop(sender.send(line + "\n")));
        give_way();
        let reply = server.host.think(&request, &|| sender.is_closed(), &mut tell);
        tell(reply);
    });
    let body = Body::from_stream(UnboundedReceiverStream::new(lines).map(Ok::<_, Infallible>));
    match started {
        Ok(_) => ([(CONTENT_TYPE, JSON_LINES)], body).into_response(),
        Err(cause) => (StatusCode::SERVICE_UNAVAILABLE, cause.to_string()).into_response(),
    }
}

fn routes(host: Host, access: Access) -> Router {
    let (root, mut router) = (access.root(), Router::new());
    for (name, media_type, text) in qiju_page::board_files() {
        let path = format!("{root}{}", if name == "index.html" { "" } else { name });
        router = router.route(&path, get(move || async move { ([(CONTENT_TYPE, media_type)], text) }));
    }
    let file_limits =
        (GlobalConcurrencyLimitLayer::new(MAX_FILES_AT_ONCE), DefaultBodyLimit::max(MAX_FILE_REQUEST_BYTES));
    router
        .route(&format!("{root}ask"), post(ask))
        .route(&format!("{root}consult"), post(consult))
        .route(&format!("{root}think"), post(think))
        .route(&format!("{root}open"), post(consult).layer::<_, Infallible>(file_limits))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(axum::middleware::from_fn_with_state(Arc::new(access), access::guard))
        .with_state(Arc::new(Server { host, jobs: Arc::new(Semaphore::new(MAX_JOBS)) }))
}

/// Serves until the program is ended.
pub fn serve(listener: TcpListener, host: Host, access: Access) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(MAX_QUESTION_THREADS)
        .thread_stack_size(qiju_core::threads::STACK_BYTES)
        .build()?;
    listener.set_nonblocking(true)?;
    runtime.block_on(async {
        // A short line of a stream must not wait for the next.
        let listener =
            tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
        axum::serve(listener, routes(host, access).into_make_service_with_connect_info::<SocketAddr>()).await
    })
}
