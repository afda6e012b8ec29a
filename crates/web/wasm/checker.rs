//! The static site's checker of certificates. It is a module of its own, which only those who have a certificate fetch.

use wasm_bindgen::prelude::wasm_bindgen;

/// The reply to a certificate. The page gives up on one by ending the worker.
#[wasm_bindgen]
pub fn check(certificate: &[u8]) -> String {
    mnk_web::check(certificate, || None)
}
