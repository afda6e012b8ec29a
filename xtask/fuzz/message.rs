//! Each line is a message, read as a server, a client, a disk and a link would have it, and then acted on.
#![no_main]

use std::time::Duration;

use mnk_play::protocol::{Hello, Link, News, Presence, Request, Update};
use mnk_play::{Action, Controller, Letter, Seat, Session, Table};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut table, mut letter) = (None::<Table>, None::<Letter>);
    let mut client = Controller::new(Session::default(), 1);
    client.follow(true);
    for (number, line) in text.lines().enumerate() {
        match (&mut table, Hello::read(line), Request::read(line)) {
            (None, Ok(hello), _) => table = Table::open(&hello).ok(),
            (Some(table), Ok(hello), _) => drop(table.admit(&hello)),
            (Some(table), _, Ok(request)) => {
                let before = table.clone();
                if table.act(Seat::ALL[number % 2], &request).is_err() {
                    assert_eq!(*table, before);
                }
            }
            _ => table = Table::from_json(line.as_bytes()).ok().or(table.take()),
        }
        if let Some(table) = &mut table {
            table.elapse(Duration::from_millis(700));
            assert_eq!(Table::from_json(table.to_json().as_bytes()).as_ref(), Ok(&*table));
            let (state, presence) = (table.state().clone(), [Presence::Connected; 2]);
            let update = Update { state, seat: Some(Seat::First), presence, is_clock_running: true };
            hear(&mut client, News::Update(update.into()));
        }
        if let Ok(read) = Letter::read(line, letter.as_ref()) {
            assert_eq!(Letter::read(&read.own_text(), None).unwrap().own_text(), read.own_text());
            hear(&mut client, News::Update(letter.insert(read).update().into()));
        }
        if let Ok(link) = line.parse::<Link>() {
            assert_eq!(link.to_string().parse().as_ref(), Ok(&link));
        }
        hear(&mut client, News::read(line));
    }
});

fn hear(client: &mut Controller, news: News) {
    client.hear(news);
    client.elapse(Duration::from_millis(700));
    let game = client.view().game().cloned().unwrap();
    let texts = game.players.iter().map(|it| &it.name).chain(&game.absence).chain([&game.status]);
    assert!(!texts.flat_map(|text| text.chars()).any(char::is_control));
    client.session().snapshot().record.to_sgf();
    let cell = client.session().game().rules().cells().next().unwrap();
    for action in [Action::Play(cell), Action::Undo, Action::Answer(true), Action::Rematch] {
        let _ = client.clone().act(action);
    }
    client.effects();
}
