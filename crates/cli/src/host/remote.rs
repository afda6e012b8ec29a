//! What both interfaces do for a match with a friend elsewhere.

use std::io;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use mnk_play::Refusal;
use mnk_play::protocol::{Link, News};
use mnk_play::view::GameView;
use mnk_rules::escape::truncate;

use super::Host;
use crate::friend::{Friend, Greeting};
use crate::store::Ticket;

/// A line gives up by itself before this, unless its server keeps it open and says nothing.
const PATIENCE: Duration = Duration::from_secs(35);
const A_MOMENT: Duration = Duration::from_secs(2);
const MAX_REASON: usize = 300;
/// A line tries so often in about three seconds.
const MOST_FAILURES: u32 = 5;

impl Host {
    /// Goes on with the match of `ticket`, in its copy if there is one, once its server has answered.
    pub(crate) fn take_seat(&mut self, ticket: Ticket, greeting: Greeting) -> Result<()> {
        if let Some(copy) = self.store.copy_of(&ticket) {
            // Without it, the game gets a new file.
            let _ = self.go_on_with(self.store.open(&copy));
        }
        let (is_new, opens) = (!ticket.is_saved(), greeting.terms.is_some());
        let friend = self.follow(ticket, greeting)?;
        match friend.next(PATIENCE) {
            news @ News::Update(_) => self.hear(news),
            // The hello may have come through, and then the seat is this ticket's.
            News::Interruption(reason) if !opens => bail!(truncate(&reason, MAX_REASON)),
            News::Interruption(reason) | News::Farewell(reason) | News::Refusal { reason, .. } => {
                if is_new {
                    friend.ticket.discard();
                }
                bail!(truncate(&reason, MAX_REASON))
            }
        }
        Ok(())
    }

    /// Goes on with the match that the game in hand is a copy of. If its server is slow, the game is shown meanwhile.
    pub(super) fn return_to_seat(&mut self, ticket: Ticket) -> Result<(), Refusal> {
        let friend = self.follow(ticket, Greeting::default());
        let friend = friend.map_err(|error| Refusal::Other(format!("Not joined: {error}.")))?;
        let news = friend.next(A_MOMENT);
        self.hear(news);
        Ok(())
    }

    /// Takes the game in hand to be the match of `ticket`, which is on the disk before the server hears of it.
    fn follow(&mut self, mut ticket: Ticket, greeting: Greeting) -> io::Result<&mut Friend> {
        if ticket.link.invite.is_some() {
            self.store.keep_ticket(&mut ticket);
        }
        let friend = Friend::connect(ticket, greeting, self.bell.clone())?;
        self.change(|game| game.follow(true));
        Ok(self.friend.insert(friend))
    }

    pub(crate) fn friend(&self) -> Option<&Friend> {
        self.friend.as_ref()
    }

    /// Whether the game is on show, and waits for someone to open its link.
    pub(crate) fn awaits_friend(&self) -> bool {
        self.view().game().is_some_and(GameView::awaits_friend)
    }

    /// The friend's link until they have come, and then that for spectators.
    pub(crate) fn link_to_share(&self) -> Option<Link> {
        let link = self.friend()?.link();
        Some(if self.awaits_friend() { link.clone() } else { link.for_spectators() })
    }

    /// Has `ring` called, on any thread, whenever there may be news to [listen](Self::listen) to.
    pub(crate) fn on_news(&self, ring: impl Fn() + Send + Sync + 'static) {
        self.bell.get_or_init(|| Box::new(ring))();
    }

    /// Takes the news that has come by now.
    pub(crate) fn listen(&mut self) {
        for news in self.friend.as_ref().map(Friend::unread).unwrap_or_default() {
            self.hear(news);
        }
    }

    /// Waits for the server's answer to what has been asked of it.
    pub(crate) fn await_answer(&mut self) {
        let deadline = Instant::now() + PATIENCE;
        while let Some(friend) = self.friend.as_ref().filter(|_| self.controller.is_sending()) {
            self.hear(friend.next(deadline.saturating_duration_since(Instant::now())));
        }
    }

    /// Whether the server has ended the line, or has not been reached for some tries.
    pub(crate) fn has_lost_server(&self) -> bool {
        self.friend().is_some_and(|friend| friend.failures >= MOST_FAILURES)
    }

    fn hear(&mut self, news: News) {
        let Some(friend) = &mut self.friend else { return };
        friend.failures = match news {
            News::Interruption(_) => friend.failures.saturating_add(1),
            News::Farewell(_) => MOST_FAILURES,
            _ => 0,
        };
        if matches!(&news, News::Update(update) if update.seat.is_none()) {
            friend.ticket.discard();
        }
        self.change(|game| game.hear(news));
    }
}
