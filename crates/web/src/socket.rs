//! What both ends of a WebSocket agree on.

use std::time::Duration;

use serde::Serialize;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

/// A server pings so often. Whoever misses two in a row is taken to be gone, and so is a server that sends none.
pub(crate) const PING_INTERVAL: Duration = Duration::from_secs(10);

pub(crate) fn limits(max_message: usize) -> WebSocketConfig {
    WebSocketConfig::default()
        .read_buffer_size(4 << 10)
        .max_message_size(Some(max_message))
        .max_frame_size(Some(max_message))
}

pub(crate) fn json(message: &impl Serialize) -> Message {
    Message::text(serde_json::to_string(message).expect("every key of a message is a string"))
}
