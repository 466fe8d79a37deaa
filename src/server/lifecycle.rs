//! Starting and stopping.

use std::io;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use actix_web::HttpServer;

use super::priority::yield_to_http_workers;
use super::{Service, Settings};
use crate::api::Engine;

/// Longer than the idle timeout of common proxies, so that they close a connection first.
const KEEP_ALIVE: Duration = Duration::from_secs(75);
/// How long requests in flight get to finish.
const SHUTDOWN_SECONDS: u64 = 30;

/// Solves the named sets, then serves until SIGTERM or Ctrl-C.
pub fn serve(engine: Engine, settings: Settings) -> io::Result<()> {
    let started = Instant::now();
    let threads = rayon::ThreadPoolBuilder::new().num_threads(settings.cores());
    // An embedder may have built the pool already, and then theirs stands.
    let _ = threads.start_handler(|_| yield_to_http_workers()).build_global();
    engine.precompute();
    let service = Service::new(engine, settings.clone());
    actix_web::rt::System::new().block_on(async {
        let for_workers = service.clone();
        let server = HttpServer::new(move || for_workers.app())
            .workers(settings.cores())
            .keep_alive(KEEP_ALIVE)
            .tcp_nodelay(true)
            .client_request_timeout(settings.read_timeout)
            .shutdown_timeout(SHUTDOWN_SECONDS)
            .shutdown_signal(drained(service, stop_signal()?))
            .bind((settings.host.as_str(), settings.port))
            .map_err(|error| {
                let Settings { host, port, .. } = &settings;
                io::Error::new(error.kind(), format!("cannot listen on {host}:{port}: {error}"))
            })?;
        for address in server.addrs() {
            tracing::info!(
                ready_ms = started.elapsed().as_millis() as u64,
                "listening on http://{address}"
            );
        }
        server.run().await
    })
}

/// After SIGTERM, keeps serving for a while with /readyz failing, so that proxies stop sending.
async fn drained(Service(state): Service, signal: impl Future<Output = Stop>) {
    let stop = signal.await;
    state.draining.store(true, Ordering::Relaxed);
    tracing::info!("shutting down");
    if stop == Stop::Terminate {
        tokio::time::sleep(state.settings.drain).await;
    }
}

#[derive(PartialEq)]
enum Stop {
    Interrupt,
    Terminate,
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = Stop>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => Stop::Terminate,
            _ = interrupt.recv() => Stop::Interrupt,
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = Stop>> {
    Ok(async {
        let _ = tokio::signal::ctrl_c().await;
        Stop::Interrupt
    })
}
