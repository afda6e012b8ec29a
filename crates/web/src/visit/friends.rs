//! A match with a friend elsewhere: on the server that runs the page, or else by correspondence.

use mnk_play::protocol::{Hello, Link, News, Request, Site, Terms, Token};
use mnk_play::view::{GameView, Phase, View};
use mnk_play::{Letter, Seat, Seating, Session, Setup, menu};
use mnk_rules::{Game, Player};

use super::{Output, Visit};
use crate::frame::Friend;
use crate::request::Arrival;

/// How the page can reach a friend, and the match that it has with one.
#[derive(Default)]
pub(super) struct Friends {
    pub(super) has_server: bool,
    /// The server's address for other machines, if it has one.
    pub(super) public: Option<Site>,
    /// The page's own address, and its browser's secret.
    site: Option<Site>,
    secret: Option<Token>,
    current: Option<Match>,
}

enum Match {
    Served(Link),
    ByMail(Box<Letter>),
}

impl Friends {
    pub(super) fn note(&mut self, arrival: &Arrival) {
        (self.site, self.secret) = (arrival.site.parse().ok(), arrival.secret.clone());
    }

    /// Where a link leads. The page's own address is known to work, but on loopback only from here.
    fn site(&self) -> Result<Site, String> {
        let shared = self.site.clone().filter(|site| !site.is_loopback());
        let site = shared.or(self.public.clone()).or(self.site.clone());
        site.ok_or("This page has no address that a link could lead to.".into())
    }
}

/// Whether the page's `address` is that of a match, and not of a position.
pub(super) fn is_match(address: &str) -> bool {
    let kind = address.split_once('-').map(|(kind, _)| kind.to_ascii_lowercase());
    kind.is_some_and(|kind| ["join", "watch", "mail"].contains(&&*kind))
}

impl Visit {
    /// Takes news of the match that the host has [joined](Output::Join).
    pub fn hear(&mut self, news: News) {
        match news {
            // What there is of the game can still be looked at.
            News::Farewell(reason) => {
                let session = self.controller.session().clone();
                let shown = match session.tree().move_count() {
                    0 => self.show_first_screen(self.menu),
                    _ => self.open_session(&session),
                };
                self.tell(shown.err().unwrap_or(reason));
            }
            news => self.controller.hear(news),
        }
        self.carry_out_effects();
    }

    /// Opens a match on these choices, with the page's two random `tokens`.
    pub(super) fn invite(
        &mut self,
        setup: Setup,
        tokens: Option<[Token; 2]>,
    ) -> Result<(), String> {
        let [game, invite] = tokens.ok_or("The page has made no link.")?;
        let side = if setup.seating == Seating::O { Player::O } else { Player::X };
        let terms = Terms {
            game: Game::new(setup.rules),
            clock: setup.clock,
            opening: menu::opening_of(setup),
            seat: Seat::starting_as(side),
        };
        let site = self.friends.site()?;
        self.open_blank()?;
        if self.friends.has_server {
            self.join(Link { site, game, invite: Some(invite) }, Some(terms));
            return Ok(());
        }
        if setup.clock.is_some() {
            self.tell("A game by correspondence has no clock.".into());
        }
        self.correspond(Letter::new(game, terms).map_err(|refusal| refusal.to_string())?);
        Ok(())
    }

    /// Goes on with the match in the page's address, in the copy that is kept of it if there is one.
    pub(super) fn rejoin(&mut self, arrival: &Arrival) -> Result<(), String> {
        let address = &arrival.address;
        let found = if address.starts_with("mail-") {
            let kept = arrival.letter.as_ref().and_then(|kept| Letter::read(kept, None).ok());
            Match::ByMail(Letter::read(address, kept.as_ref()).map_err(|it| it.to_string())?.into())
        } else if self.friends.has_server {
            let link = Link::on(self.friends.site()?, address.trim_end_matches(['.', ',', ')']));
            Match::Served(link.map_err(|error| format!("The link is not opened: {error}."))?)
        } else {
            return Err("That game is on a server, and this page has none.".into());
        };
        if !self.go_on_with(arrival) {
            self.open_blank()?;
        }
        match found {
            Match::Served(link) => self.join(link, None),
            Match::ByMail(letter) => self.correspond(*letter),
        }
        Ok(())
    }

    fn open_blank(&mut self) -> Result<(), String> {
        self.open_session(&Session::default())
    }

    fn join(&mut self, link: Link, terms: Option<Terms>) {
        let hello = Hello { terms, ..Hello::new(&link, self.friends.secret.clone()) };
        let seat = hello.invite.as_ref().and(hello.secret.clone()).map(|it| (link.clone(), it));
        self.library.iter_mut().for_each(|library| library.note_match(seat.clone()));
        self.controller.follow(true);
        self.outputs.push(Output::Join(Some(hello.into())));
        self.friends.current = Some(Match::Served(link));
        self.carry_out_effects();
    }

    fn correspond(&mut self, letter: Letter) {
        let update = letter.update();
        self.controller.follow(false);
        self.friends.current = Some(Match::ByMail(letter.into()));
        self.hear(News::Update(update.into()));
    }

    /// Passes `request` to the match's authority, which for a letter is here.
    pub(super) fn pass_on(&mut self, request: Request) {
        let Some(Match::ByMail(letter)) = &mut self.friends.current else {
            return self.outputs.push(Output::Send(request));
        };
        let revision = request.revision;
        let news = match letter.act(request) {
            Ok(()) => News::Update(letter.update().into()),
            Err(refusal) => News::Refusal { revision, reason: refusal.to_string() },
        };
        self.hear(news);
    }

    /// Leaves the match, if the game in hand is no longer its.
    pub(super) fn leave_stale_match(&mut self) {
        if let Some(Match::Served(_)) =
            self.friends.current.take_if(|_| !self.controller.is_following())
        {
            self.library.iter_mut().for_each(|library| library.note_match(None));
            self.outputs.push(Output::Join(None));
        }
    }

    /// What the game in hand is called in every tab that has its match.
    pub(super) fn name_in_match(&self) -> Option<String> {
        let id = match self.friends.current.as_ref()? {
            Match::Served(link) => &link.game,
            Match::ByMail(letter) => letter.id(),
        };
        Some(format!("{}-{}", id.as_str(), self.controller.game_of_match()?))
    }

    pub(super) fn friend(&self, view: &View) -> Option<Friend> {
        let current = self.friends.current.as_ref()?;
        let (is_under_way, game) = (self.controller.session().outcome().is_none(), view.game());
        Some(match current {
            Match::Served(link) => {
                Friend::served(link, game.is_some_and(GameView::awaits_friend), is_under_way)
            }
            Match::ByMail(letter) => {
                let is_due =
                    game.is_some_and(|it| letter.has_news() || it.phase == Phase::Elsewhere);
                Friend::by_mail(letter, &self.friends.site().ok()?, is_due, is_under_way)
            }
        })
    }
}
