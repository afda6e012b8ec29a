//! A button of the page.

use mnk_play::Action;
use mnk_play::view::{Button, ListView};
use serde::Serialize;

use crate::request::{Request, Subject};

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Control {
    text: String,
    /// The name of one of the page's icons, and of a key that presses it. Either may be empty.
    icon: &'static str,
    key: &'static str,
    /// It does this, or asks for a text, or else is disabled.
    request: Option<Request>,
    prompt: Option<Prompt>,
    /// What to ask or say first.
    question: Option<String>,
    /// For a switch.
    is_on: Option<bool>,
}

#[derive(Clone, Debug, Serialize)]
struct Prompt {
    subject: Subject,
    value: String,
    advice: &'static str,
    is_long: bool,
}

impl Control {
    pub(crate) fn new(text: impl Into<String>, request: impl Into<Request>) -> Self {
        Self { text: text.into(), request: Some(request.into()), ..Self::default() }
    }

    /// One with an icon and a key, as those of the toolbar are.
    pub(super) fn tool(text: &str, icon: &'static str, key: &'static str, action: Action) -> Self {
        Self { icon, key, ..Self::new(text, action) }
    }

    /// One that asks for a text, which starts as `value`.
    pub(crate) fn prompt(subject: Subject, value: String) -> Self {
        let (text, key, advice) = match subject {
            Subject::Move => ("Type a move".into(), "", ""),
            Subject::Comment => ("Comment on this position".into(), ";", ""),
            Subject::Player(_) => ("Name the player".into(), "", ""),
            Subject::Markup => {
                let advice = "A cell, and then a label, circle, square, triangle or cross, as in b2 A. A cell alone is cleared.";
                ("Label or mark a cell".into(), "", advice)
            }
            Subject::Filter => ("Filter".into(), "/", ListView::FILTER_ADVICE),
            Subject::Clock => {
                let advice =
                    "A time for each person and perhaps an increment, as in 10m or 5+3, or off.";
                ("Set the clocks".into(), "", advice)
            }
            Subject::Save | Subject::Replace => ("Save by name".into(), "s", ""),
        };
        let prompt = Prompt { subject, value, advice, is_long: subject == Subject::Comment };
        Self { text, key, prompt: Some(prompt), ..Self::default() }
    }

    pub(crate) fn asking(self, question: Option<String>) -> Self {
        Self { question, ..self }
    }

    pub(super) fn icon(self, icon: &'static str) -> Self {
        Self { icon, ..self }
    }

    pub(super) fn key(self, key: &'static str) -> Self {
        Self { key, ..self }
    }

    pub(super) fn switch(self, is_on: bool) -> Self {
        Self { is_on: Some(is_on), ..self }
    }

    pub(super) fn only_if(self, is_enabled: bool) -> Self {
        Self { request: self.request.filter(|_| is_enabled), ..self }
    }
}

impl From<&Button> for Control {
    fn from(Button { text, action, question }: &Button) -> Self {
        let key = match action {
            Action::Comment(text) => return Self::prompt(Subject::Comment, text.clone()),
            Action::Name(player, name) => {
                let prompt = Self::prompt(Subject::Player(*player), name.clone());
                return Self { text: text.clone(), ..prompt };
            }
            Action::Draw(text) => return Self::prompt(Subject::Markup, text.clone()),
            Action::SetClock(clock) => {
                return Self::prompt(Subject::Clock, clock.map(String::from).unwrap_or_default());
            }
            Action::Promote => "!",
            Action::Delete => "Delete",
            Action::Replay => "*",
            Action::ToggleNumbers => "#",
            _ => "",
        };
        Self::new(text, action.clone()).key(key).asking(question.clone())
    }
}
