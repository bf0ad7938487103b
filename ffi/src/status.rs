//! Error numbers, and the one boundary that no panic crosses.

use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Once;

use elocute_core::{Error, ErrorKind, Result};

/// ELOCUTE_OK, or one of the ELOCUTE_ERROR_ numbers, which never change.
pub type elocute_status = i32;

/// The call succeeded.
pub const ELOCUTE_OK: elocute_status = 0;
/// An argument is NULL, is out of range, or does not fit the others.
pub const ELOCUTE_ERROR_BAD_ARGUMENT: elocute_status = 1;
/// The text or a pronunciation is not UTF-8, or cannot be read aloud in English.
pub const ELOCUTE_ERROR_BAD_TEXT: elocute_status = 2;
/// The audio is damaged, or a sample is no number.
pub const ELOCUTE_ERROR_MALFORMED_AUDIO: elocute_status = 3;
/// The audio is in a format that this build does not read.
pub const ELOCUTE_ERROR_UNSUPPORTED_AUDIO: elocute_status = 4;
/// Past a limit: 10 minutes, 2,000 words, 8 to 192 kHz, 8 channels.
pub const ELOCUTE_ERROR_OVER_LIMIT: elocute_status = 5;
/// The pack is damaged, or is newer than this library.
pub const ELOCUTE_ERROR_BAD_PACK: elocute_status = 6;
/// A workspace or output buffer is too small.
pub const ELOCUTE_ERROR_BUFFER_TOO_SMALL: elocute_status = 7;
/// The acoustic model failed.
pub const ELOCUTE_ERROR_MODEL: elocute_status = 8;
/// A file could not be read or written.
pub const ELOCUTE_ERROR_IO: elocute_status = 9;
/// The caller cancelled the work.
pub const ELOCUTE_ERROR_CANCELLED: elocute_status = 10;
/// A stream's buffer had no room, and the chunk was lost.
pub const ELOCUTE_ERROR_OVERRUN: elocute_status = 11;
/// A fault in the library. Free the session or stream that met it.
pub const ELOCUTE_ERROR_INTERNAL: elocute_status = 12;

/// What became of a call.
#[repr(C)]
pub struct elocute_error {
    /// What the call returned.
    pub status: elocute_status,
    /// The cause and what to do, in UTF-8. Empty after a success.
    pub message: [c_char; 252],
}

/// A status's fixed name, such as "bad_text", as in the command's JSON. Never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn elocute_status_name(status: elocute_status) -> *const c_char {
    let name = match status {
        ELOCUTE_OK => c"ok",
        ELOCUTE_ERROR_BAD_ARGUMENT => c"bad_argument",
        ELOCUTE_ERROR_BAD_TEXT => c"bad_text",
        ELOCUTE_ERROR_MALFORMED_AUDIO => c"malformed_audio",
        ELOCUTE_ERROR_UNSUPPORTED_AUDIO => c"unsupported_audio",
        ELOCUTE_ERROR_OVER_LIMIT => c"over_limit",
        ELOCUTE_ERROR_BAD_PACK => c"bad_pack",
        ELOCUTE_ERROR_BUFFER_TOO_SMALL => c"buffer_too_small",
        ELOCUTE_ERROR_MODEL => c"model",
        ELOCUTE_ERROR_IO => c"io",
        ELOCUTE_ERROR_CANCELLED => c"cancelled",
        ELOCUTE_ERROR_OVERRUN => c"overrun",
        ELOCUTE_ERROR_INTERNAL => c"internal",
        _ => c"unknown",
    };
    name.as_ptr()
}

fn status_of(kind: ErrorKind) -> elocute_status {
    match kind {
        ErrorKind::BadArgument => ELOCUTE_ERROR_BAD_ARGUMENT,
        ErrorKind::BadText => ELOCUTE_ERROR_BAD_TEXT,
        ErrorKind::MalformedAudio => ELOCUTE_ERROR_MALFORMED_AUDIO,
        ErrorKind::UnsupportedAudio => ELOCUTE_ERROR_UNSUPPORTED_AUDIO,
        ErrorKind::OverLimit => ELOCUTE_ERROR_OVER_LIMIT,
        ErrorKind::BadPack => ELOCUTE_ERROR_BAD_PACK,
        ErrorKind::BufferTooSmall => ELOCUTE_ERROR_BUFFER_TOO_SMALL,
        ErrorKind::Model => ELOCUTE_ERROR_MODEL,
        ErrorKind::Io => ELOCUTE_ERROR_IO,
        ErrorKind::Cancelled => ELOCUTE_ERROR_CANCELLED,
        ErrorKind::Overrun => ELOCUTE_ERROR_OVERRUN,
        _ => ELOCUTE_ERROR_INTERNAL,
    }
}

pub(crate) fn bad_argument(message: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::BadArgument, message)
}

/// Keeps caught panics off the app's standard error. The hook is that of this library's own copy
/// of Rust's runtime, and the message still reaches the caller as an error.
pub(crate) fn silence_panics() {
    static ONCE: Once = Once::new();
    if !cfg!(test) {
        ONCE.call_once(|| std::panic::set_hook(Box::new(|_| {})));
    }
}

/// Runs the body of an entry point. It allocates nothing, and uses no thread-local storage.
pub(crate) unsafe fn boundary(
    error: *mut elocute_error,
    body: impl FnOnce() -> Result<()>,
) -> elocute_status {
    let outcome = catch_unwind(AssertUnwindSafe(body));
    let (status, text) = match &outcome {
        Ok(Ok(())) => (ELOCUTE_OK, ""),
        Ok(Err(cause)) => (status_of(cause.kind()), cause.message()),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied());
            (ELOCUTE_ERROR_INTERNAL, text.unwrap_or("Elocute met a fault of its own"))
        }
    };
    if !error.is_null() {
        let mut report = elocute_error { status, message: [0; _] };
        let text = &text[..text.floor_char_boundary(report.message.len() - 1)];
        report.message.iter_mut().zip(text.bytes()).for_each(|(to, from)| *to = from as c_char);
        // SAFETY: by the contract, a pointer that is not null can be written.
        unsafe { error.write(report) };
    }
    status
}

/// As [`boundary`], for a body whose value goes to `out`. After a failure `out` holds `absent`.
pub(crate) unsafe fn deliver<T>(
    out: *mut T,
    absent: T,
    error: *mut elocute_error,
    body: impl FnOnce() -> Result<T>,
) -> elocute_status {
    // SAFETY: by the contract, a pointer that is not null can be written.
    unsafe {
        boundary(error, || {
            if out.is_null() {
                return Err(bad_argument("the pointer for the output is NULL"));
            }
            out.write(absent);
            out.write(body()?);
            Ok(())
        })
    }
}

/// As [`deliver`], for a new handle.
pub(crate) unsafe fn create<T>(
    out: *mut *mut T,
    error: *mut elocute_error,
    body: impl FnOnce() -> Result<T>,
) -> elocute_status {
    // SAFETY: the caller's contract is the same.
    unsafe { deliver(out, std::ptr::null_mut(), error, || Ok(Box::into_raw(Box::new(body()?)))) }
}

/// Drops a handle that [`create`] made.
pub(crate) unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        // SAFETY: by the contract, the handle is live and no call is using it.
        unsafe {
            boundary(std::ptr::null_mut(), || {
                drop(Box::from_raw(handle));
                Ok(())
            })
        };
    }
}
