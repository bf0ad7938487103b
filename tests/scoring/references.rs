//! Reference recordings, and their stored baselines.

use crate::command::*;

#[test]
fn a_baseline_is_found_again_only_under_the_same_key() {
    let folder = tempfile::tempdir().unwrap();
    let (attempt, store) = (speech("I sink so"), folder.path().join("baselines"));
    let with = |text, voice, flags: &[&str]| {
        let stored = ["--baselines", store.to_str().unwrap(), "--voice", voice];
        json(&[&["score", &attempt, "--text", text], &stored[..], flags].concat())
    };
    let before = with("I think so", "john", &[]);
    assert_eq!((&before["score"], warnings(&before)), (&before["raw_score"], vec!["no_baseline"]));

    let first = with("I think so", "john", &["--reference", &speech("I think so")]);
    assert_eq!(first["reference_score"], score("I think so", "I think so")["raw_score"]);
    let wanted = 100.0 * number(&first["raw_score"]) / number(&first["reference_score"]);
    assert!((number(&first["score"]) - wanted).abs() < 0.06);
    assert_eq!(with("I think so", "john", &[]), first);

    for other in [
        with("I think not", "john", &[]),
        with("I think so", "cori", &[]),
        with("I think so", "john", &["--strictness", "strict"]),
        with("I think so", "john", &["--dialect", "gb"]),
        with("I think so", "john", &["--denoise", "off"]),
        with("I think so", "john", &["--say", "so=S OW1 Z"]),
    ] {
        assert!(other["reference_score"].is_null());
    }

    let weak = with("I think so", "john", &["--reference", &speech("a blue car")]);
    assert_eq!((&weak["score"], warnings(&weak)), (&weak["raw_score"], vec!["weak_reference"]));
    assert_eq!(
        with("I think so", "john", &[]),
        first,
        "a broken reference must not replace a good one"
    );
}
