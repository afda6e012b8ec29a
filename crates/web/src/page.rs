//! The page's files, which the server has built in and `cargo xtask site` writes out.

macro_rules! files {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_bytes!(concat!("../page/app/", $path)))),*]
    };
}

/// Keeps the static site for use without a network, once its `{version}` and its `{files}` are filled in.
pub const SERVICE_WORKER: &str = include_str!("../page/service-worker.js");

/// What is in the page's `app` folder, by its path there.
pub const FILES: &[(&str, &[u8])] = files![
    "app.js",
    "dialog.js",
    "dom.js",
    "draw/board.js",
    "draw/controls.js",
    "draw/details.js",
    "draw/icons.js",
    "draw/link.js",
    "draw/lists.js",
    "draw/page.js",
    "draw/players.js",
    "draw/pointer.js",
    "files.js",
    "games.js",
    "history.js",
    "icon.png",
    "icon.svg",
    "keys.js",
    "link/checker.js",
    "link/server.js",
    "link/worker.js",
    "link/workers.js",
    "main.js",
    "menus.js",
    "seats.js",
    "shelf.js",
    "store.js",
    "style/board.css",
    "style/page.css",
    "style/panel.css",
    "types.js",
];

const NOT_IMPORTED: [&str; 3] = ["link/checker.js", "link/worker.js", "types.js"];

/// What the page may load: its own files, and the pictures that it makes.
pub const POLICY: &str = "default-src 'none'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; \
    manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; script-src 'self'";

/// The page itself, with its other files in `folder`, and with `head` to say what runs its game.
pub fn index(folder: &str, head: &str) -> String {
    // The browser would otherwise find the modules one import after another.
    let modules =
        FILES.iter().filter(|(path, _)| path.ends_with(".js") && !NOT_IMPORTED.contains(path));
    let preload =
        |(path, _): &(&str, _)| format!("\n<link rel=\"modulepreload\" href=\"app/{path}\">");
    let head = head.to_owned() + &String::from_iter(modules.map(preload));
    let page = include_str!("../page/index.html").replace("<!-- host -->", &head);
    page.replace("\"app/", &format!("\"{folder}/"))
}
