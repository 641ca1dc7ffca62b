//! GTP's commands and replies.

use qiju_core::notation::excerpt;

use crate::arena::driver::Fault;
use crate::arena::driver::channel::{Channel, Wait};
use crate::arena::record::Ending;

/// The text after `?`.
#[derive(Debug)]
pub struct Refusal(String);

/// The text after `=`, or a refusal.
pub type Reply = Result<String, Refusal>;

pub struct Connection<'a> {
    channel: Channel<'a>,
    /// Commands that go out with the next question, and whether each must be accepted.
    queued: Vec<(String, bool)>,
    has_replied: bool,
}

fn refused(command: &str, cause: &str) -> Fault {
    Fault::new(Ending::Refusal, format!("it refused {} with {}", excerpt(command), excerpt(cause)))
}

impl<'a> Connection<'a> {
    pub fn new(channel: Channel<'a>) -> Self {
        Self { channel, queued: Vec::new(), has_replied: false }
    }

    /// Queues a command that must be accepted.
    pub fn tell(&mut self, command: String) {
        self.queued.push((command, true));
    }

    /// Queues a command that may be refused.
    pub fn offer(&mut self, command: String) {
        self.queued.push((command, false));
    }

    /// Sends what is queued, and waits until the engine has dealt with it.
    pub fn flush(&mut self) -> Result<(), Fault> {
        self.exchange(self.channel.patience()).map(drop)
    }

    pub fn ask(&mut self, command: &str) -> Result<Reply, Fault> {
        self.offer(command.to_owned());
        Ok(self.exchange(self.channel.patience())?.pop().expect("each command has its reply"))
    }

    /// The answer to a command that must be accepted, and to a `sequel` that goes out with it and may be refused.
    pub fn demand(
        &mut self,
        command: String,
        sequel: Option<&str>,
        wait: Wait,
    ) -> Result<(String, String), Fault> {
        self.tell(command);
        let place = self.queued.len() - 1;
        self.queued.extend(sequel.map(|sequel| (sequel.to_owned(), false)));
        let mut answers = self.exchange(wait)?.into_iter().skip(place).map(Result::unwrap_or_default);
        Ok((answers.next().unwrap_or_default(), answers.next().unwrap_or_default()))
    }

    pub fn quit(self) {
        self.channel.quit();
    }

    /// Sends the queue and returns the replies.
    fn exchange(&mut self, wait: Wait) -> Result<Vec<Reply>, Fault> {
        let queued = std::mem::take(&mut self.queued);
        self.channel.send(queued.iter().map(|(command, _)| command))?;
        let mut replies = Vec::new();
        for (command, is_required) in &queued {
            let reply = self.reply_to(command, wait)?;
            if let (Err(Refusal(cause)), true) = (&reply, is_required) {
                return Err(refused(command, cause));
            }
            replies.push(reply);
        }
        Ok(replies)
    }

    /// Skips a banner and lines of chatter, but not a whole paragraph that stands in a reply's place.
    fn reply_to(&mut self, command: &str, wait: Wait) -> Result<Reply, Fault> {
        let mut stray = None;
        let mut text = loop {
            let line = self.channel.receive(command, wait)?;
            if line.starts_with(['=', '?']) {
                break line;
            } else if !line.is_empty() {
                stray = Some(line);
            } else if let Some(stray) = stray.as_ref().filter(|_| self.has_replied) {
                return Err(Fault::new(Ending::Garbled, format!("{} is not a GTP reply", excerpt(stray))));
            }
        };
        loop {
            match self.channel.receive(command, wait)? {
                line if line.is_empty() => break,
                line => text.extend(["\n", &line]),
            }
        }
        self.has_replied = true;
        let body = text[1..].trim().to_owned();
        Ok(if text.starts_with('=') { Ok(body) } else { Err(Refusal(body)) })
    }
}
