//! A result as one HTML page that needs no network.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use elocute_core::audio::Recording;
use serde_json::Value;

const SCRIPT: &str = concat!(
    include_str!("player.js"),
    include_str!("waveform.js"),
    include_str!("advice.js"),
    include_str!("page.js"),
);

/// The page holds the report and the audio, and its script lays them out.
pub fn render(report: &Value, recording: &Recording) -> String {
    // With no `<`, nothing in the text can end the element that holds it.
    let report = report.to_string().replace('<', "\\u003c");
    // The report goes in last, so that a marker in its text is never filled.
    include_str!("page.html")
        .replacen("{{style}}", include_str!("page.css"), 1)
        .replacen("{{script}}", SCRIPT, 1)
        .replacen("{{audio}}", &BASE64_STANDARD.encode(recording.to_wav()), 1)
        .replacen("{{report}}", &report, 1)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn contents<'a>(page: &'a str, id: &str) -> &'a str {
        let (_, rest) = page.split_once(&format!("id=\"{id}\">")).unwrap();
        rest.split_once('<').unwrap().0
    }

    #[test]
    fn the_page_holds_the_report_and_the_audio_unchanged() {
        let report = json!({"text": "</script><!--<script> {{audio}} {{report}} \"θ\" \\"});
        let recording = Recording::from_i16(&[1, -2, 3], 16_000, 1).unwrap();
        let page = render(&report, &recording);
        assert_eq!(serde_json::from_str::<Value>(contents(&page, "report")).unwrap(), report);
        assert_eq!(BASE64_STANDARD.decode(contents(&page, "audio")).unwrap(), recording.to_wav());
    }

    #[test]
    fn the_page_is_whole_and_offline() {
        let page = render(&json!({}), &Recording::from_i16(&[], 16_000, 1).unwrap());
        for absent in ["{{", "http:", "https:", "src=", "innerHTML"] {
            assert!(!page.contains(absent), "{absent}");
        }
    }
}
