//! A parallel map that streams: each result comes as soon as those before it have.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};

use parking_lot::Mutex;
use qiju_core::threads::STACK_BYTES;

/// How many items each worker may be ahead of the output, which keeps memory flat.
const AHEAD: usize = 64;

/// The results, in the order of the items. Dropping them ends the work after the items in hand.
pub struct InOrder<T>(Receiver<Receiver<T>>);

/// Does `work` for each item, on a thread for each of the `workers`.
pub fn parallel_map<I, W: Send + 'static, T: Send + 'static>(
    items: impl Iterator<Item = I> + Send + 'static,
    workers: Vec<W>,
    work: impl Fn(&mut W, I) -> T + Send + Sync + 'static,
) -> io::Result<InOrder<T>> {
    let (promise, promised) = sync_channel(AHEAD * workers.len());
    let (work, input) = (Arc::new(work), Arc::new(Mutex::new((items.fuse(), promise))));
    for mut worker in workers {
        let (work, input) = (work.clone(), input.clone());
        let next = move || {
            let (items, promise) = &mut *input.lock();
            let (item, (sender, receiver)) = (items.next()?, sync_channel(1));
            promise.send(receiver).ok().map(|()| (item, sender))
        };
        // Nobody waits for these threads: one may be reading a pipe when the output closes.
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            while let Some((item, sender)) = next() {
                let _ = sender.send(work(&mut worker, item));
            }
        })?;
    }
    Ok(InOrder(promised))
}

impl<T> InOrder<T> {
    /// `None` after the last. `before_waiting` is the chance to print what has come so far.
    pub fn next(&self, mut before_waiting: impl FnMut() -> io::Result<()>) -> io::Result<Option<T>> {
        let Some(promise) = receive(&self.0, &mut before_waiting)? else { return Ok(None) };
        receive(&promise, before_waiting)?.map(Some).ok_or_else(|| io::Error::other("a job has failed"))
    }
}

fn receive<T>(
    channel: &Receiver<T>,
    before_waiting: impl FnOnce() -> io::Result<()>,
) -> io::Result<Option<T>> {
    channel.try_recv().map(Some).or_else(|_| before_waiting().map(|()| channel.recv().ok()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_and_a_panic_is_an_error_in_its_place() {
        let square =
            |(): &mut (), number: u32| if number == 500 { panic!("on purpose") } else { number * number };
        let results = parallel_map(0.., vec![(); 3], square).unwrap();
        (0..500).for_each(|number| assert_eq!(results.next(|| Ok(())).unwrap(), Some(number * number)));
        assert!(results.next(|| Ok(())).is_err());
    }
}
